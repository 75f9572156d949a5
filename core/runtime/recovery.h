#pragma once

#include "core/device.h"

#include <optional>

namespace houghscope {

/// Calls `attempt` with one device after another until it does not throw DeviceError, and returns that device. The one
/// that `failed` comes first, because a fresh context cures most faults; the others follow if `mayChange`.
std::optional<DeviceInfo> recoverOnAnyDevice(int failed, bool mayChange,
                                             const std::function<void(const std::string& selector)>& attempt);

} // namespace houghscope
