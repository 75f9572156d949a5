#include "core/device.h"
#include "core/error.h"

#include <algorithm>

namespace houghscope {

std::optional<DeviceInfo> recoverOnAnyDevice(int failed, bool mayChange,
                                             const std::function<void(const std::string& selector)>& attempt)
{
    std::vector<DeviceInfo> devices = listDevices();
    std::erase_if(devices, [=](const DeviceInfo& device) { return !mayChange && device.index != failed; });
    std::ranges::sort(devices, {},
                      [=](const DeviceInfo& device) { return device.index == failed ? -1 : device.index; });
    for (const DeviceInfo& device : devices) {
        try {
            attempt(std::to_string(device.index));
            return device;
        } catch (const DeviceError&) {
            continue;
        }
    }
    return std::nullopt;
}

} // namespace houghscope
