#pragma once

#include <filesystem>
#include <string>

namespace houghscope {

/// The bytes of a regular file of at most a megabyte. Throws ParamError with the cause alone.
std::string readSmallFile(const std::filesystem::path& path);

} // namespace houghscope
