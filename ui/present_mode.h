#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace houghscope {

/// How pictures get from OpenCL to the screen.
enum class PresentMode : std::uint8_t {
    Auto,
    Shared, ///< OpenCL writes into OpenGL's textures.
    Copy,   ///< Through host memory into OpenGL's textures.
    Raster, ///< Through host memory into a plain widget.
};

/// As on the command line, in the order of PresentMode.
inline constexpr std::array<std::string_view, 4> presentModeKeys{"auto", "shared", "copy", "raster"};

} // namespace houghscope
