#include "tests/camera/picture.h"

#include <algorithm>
#include <cmath>

#include <linux/videodev2.h>

namespace houghscope::test_camera {

std::vector<std::uint8_t> drawPicture(std::uint32_t format, std::uint32_t width, std::uint32_t height)
{
    const auto mix = [&](std::uint32_t x, std::uint32_t y, double ground, double disc) {
        const double inside = discRadius * height - std::hypot(x - discX * width, y - discY * height);
        return static_cast<std::uint8_t>(std::lround(std::lerp(ground, disc, std::clamp(inside + 0.5, 0.0, 1.0))));
    };
    const auto chroma = [&](std::uint32_t x, std::uint32_t y) { return mix(x, y, 128, x % 2 == 0 ? 110 : 160); };

    std::vector<std::uint8_t> bytes;
    for (std::uint32_t y = 0; y < height; ++y) {
        for (std::uint32_t x = 0; x < width; ++x) {
            bytes.push_back(mix(x, y, 50, 190));
            if (format == V4L2_PIX_FMT_YUYV)
                bytes.push_back(chroma(x, y));
        }
    }
    for (std::uint32_t y = 0; y < height && format == V4L2_PIX_FMT_NV12; y += 2) {
        for (std::uint32_t x = 0; x < width; ++x)
            bytes.push_back(chroma(x, y));
    }
    return bytes;
}

} // namespace houghscope::test_camera
