#pragma once

#include "core/opencl.h"

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace houghscope {

/// Builds an embedded kernel file. The binary is kept in `cacheFolder`, unless that is empty, under a name made from
/// the device, driver, options and source; a damaged one is rebuilt. Throws DeviceError with the compiler's log.
cl::Program buildProgram(const cl::Context& context, const cl::Device& device, std::string_view file,
                         const std::string& options, const std::filesystem::path& cacheFolder,
                         const std::function<void(std::string_view)>& compiling);

} // namespace houghscope
