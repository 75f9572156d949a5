#pragma once

#include "core/runtime/device_state.h"

#include <string>
#include <string_view>

namespace houghscope {

/// The file to build for the kernels of `file`. Each program costs a CPU driver the parsing of its large header, so in
/// that variant, where all teams have one size, it is common/kernels.cl if that includes `file`.
std::string programFile(std::string_view file, KernelVariant variant);

/// Builds an embedded kernel file. The binary is kept in the device's cache folder, if it has one, under a name made
/// from the device, driver, options and source; a damaged one is rebuilt. Throws DeviceError with the compiler's log.
cl::Program sharedProgram(const DeviceState& state, const std::string& file, const std::string& options);

} // namespace houghscope
