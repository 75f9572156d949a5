#include "tests/camera/picture.h"

#include <linux/videodev2.h>

#include <algorithm>
#include <cmath>

namespace houghscope::test_camera {

std::vector<Plane> drawPicture(std::uint32_t format, std::uint32_t width, std::uint32_t height, std::uint32_t padding)
{
    const auto mix = [&](std::uint32_t x, std::uint32_t y, double ground, double disc) {
        const double inside = discRadius * height - std::hypot(x - discX * width, y - discY * height);
        return static_cast<std::uint8_t>(std::lround(std::lerp(ground, disc, std::clamp(inside + 0.5, 0.0, 1.0))));
    };
    const auto chroma = [&](std::uint32_t x, std::uint32_t y) { return mix(x, y, 128, x % 2 == 0 ? 110 : 160); };

    const bool isWide = format == V4L2_PIX_FMT_YUYV || format == V4L2_PIX_FMT_Y16;
    const std::uint32_t stride = (isWide ? 2 : 1) * width + padding;
    std::vector<Plane> planes{{stride, {}}};
    const auto addRows = [&](std::uint32_t stepY, std::uint32_t rowBytes, const auto& byteAt) {
        std::vector<std::uint8_t>& bytes = planes.back().bytes;
        for (std::uint32_t y = 0; y < height; y += stepY) {
            const std::uint32_t spare = padding * rowBytes / stride;
            for (std::uint32_t i = 0; i < rowBytes - spare; ++i)
                bytes.push_back(byteAt(i, y));
            bytes.insert(bytes.end(), spare, 255);
        }
    };
    addRows(1, stride, [&](std::uint32_t i, std::uint32_t y) -> std::uint8_t {
        if (isWide && i % 2 == 1) // Y16 is dim: its high byte is 3 throughout.
            return format == V4L2_PIX_FMT_YUYV ? chroma(i / 2, y) : 3;
        return mix(isWide ? i / 2 : i, y, 50, 190);
    });
    if (format == V4L2_PIX_FMT_NV12M)
        planes.push_back({stride, {}});
    if (format == V4L2_PIX_FMT_NV12 || format == V4L2_PIX_FMT_NV12M)
        addRows(2, stride, chroma);
    for (std::uint32_t plane = 0; plane < 2 && format == V4L2_PIX_FMT_YUV420; ++plane)
        addRows(2, stride / 2, [&](std::uint32_t i, std::uint32_t y) { return chroma(2 * i + plane, y); });
    return planes;
}

} // namespace houghscope::test_camera
