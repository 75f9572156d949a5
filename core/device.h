#pragma once

#include "core/frame.h"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

// Declared here because opencl.hpp is slow to compile; include core/opencl.h to use them.
namespace cl {
class CommandQueue;
class Context;
} // namespace cl

namespace houghscope {

/// GPUs want work-groups and local atomics, CPUs a work-item that owns whole rows. Both give the same results.
enum class KernelVariant : std::uint8_t { Auto, Gpu, Cpu };

struct DeviceInfo {
    int index = 0;
    std::string name;
    std::string platform;
    std::string driver;
    bool isGpu = false;
    std::uint64_t memoryBytes = 0;
};

/// Every usable OpenCL device, best first. Empty if there is none.
std::vector<DeviceInfo> listDevices();

struct DeviceOptions {
    /// An index of listDevices(), `gpu`, `cpu` or part of a name. Empty takes the best device.
    std::string selector;
    KernelVariant variant = KernelVariant::Auto;
    /// Key and value pairs for clCreateContext, such as those of CL-GL sharing, without the platform or a terminator.
    std::vector<std::intptr_t> contextProperties;
    /// Where compiled programs are kept between runs. Empty keeps none.
    std::filesystem::path cacheFolder;
    /// Hears the name of each kernel file, such as "edges/canny.cl", that is not in the cache and is about to be
    /// compiled. It may be called on any thread.
    std::function<void(std::string_view file)> compiling = nullptr;
};

/// The cacheFolder that the program itself uses, in the user's cache; empty for a user who has none.
std::filesystem::path userCacheFolder();

/// An OpenCL context with one in-order queue. Copies share them.
class Device {
public:
    /// Throws DeviceError if there is no device or it refuses the context, ParamError if none matches the selector.
    explicit Device(const DeviceOptions& options = {});

    /// The same context for another thread, whose commands should not wait behind these. Throws DeviceError.
    Device withOwnQueue() const;

    const DeviceInfo& info() const;
    /// Never Auto.
    KernelVariant variant() const;
    const cl::Context& context() const;
    const cl::CommandQueue& queue() const;

    /// Gives recycled memory that this device uploads from fastest. It and its memory may outlive the device.
    PixelAllocator pixelAllocator() const;

private:
    friend class Runtime;
    struct State;
    std::shared_ptr<State> m_state;
};

/// Calls `attempt` with one device after another until it does not throw DeviceError, and returns that device. The one
/// that `failed` comes first, because a fresh context cures most faults; the others follow if `mayChange`.
std::optional<DeviceInfo> recoverOnAnyDevice(int failed, bool mayChange,
                                             const std::function<void(const std::string& selector)>& attempt);

/// A sentence for each device that listDevices() leaves out, and for each GPU that has no usable driver.
std::vector<std::string> deviceAdvice();

/// What to install or set for each maker of a GPU in `pciFolder` whose PCI vendor number is not among `served`.
std::vector<std::string> driverAdvice(const std::set<std::uint32_t>& served,
                                      const std::filesystem::path& pciFolder = "/sys/bus/pci/devices");

} // namespace houghscope
