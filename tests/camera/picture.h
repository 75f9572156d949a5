#pragma once

#include <cstdint>
#include <vector>

/// What the test camera sees: a bright red disc on a dark ground.
namespace houghscope::test_camera {

// As shares of the width, the height and the height.
inline constexpr double discX = 0.3;
inline constexpr double discY = 0.45;
inline constexpr double discRadius = 0.2;

/// `format` is YUYV, NV12 or GREY, as V4L2 codes them.
std::vector<std::uint8_t> drawPicture(std::uint32_t format, std::uint32_t width, std::uint32_t height);

} // namespace houghscope::test_camera
