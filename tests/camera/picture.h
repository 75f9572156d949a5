#pragma once

#include <cstdint>
#include <vector>

/// What the test camera sees: a bright red disc on a dark ground.
namespace houghscope::test_camera {

// As shares of the width, the height and the height.
inline constexpr double discX = 0.3;
inline constexpr double discY = 0.45;
inline constexpr double discRadius = 0.2;

struct Plane {
    std::uint32_t stride = 0;
    std::vector<std::uint8_t> bytes;
};

/// One plane for each piece of memory that this V4L2 format takes. Each row of the first ends in `padding` white bytes.
std::vector<Plane> drawPicture(std::uint32_t format, std::uint32_t width, std::uint32_t height, std::uint32_t padding);

} // namespace houghscope::test_camera
