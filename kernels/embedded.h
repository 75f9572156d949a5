#pragma once

#include <string_view>

namespace houghscope {

/// The text of a file in this folder, such as "edges/canny.cl"; empty if there is none.
std::string_view kernelFile(std::string_view name);

} // namespace houghscope
