#include "app/window/frame_image.h"

#include <algorithm>

namespace houghscope {
namespace {

/// Between BT.601 and BT.709, so near enough for both.
QRgb yuvAt(const Frame& frame, std::ptrdiff_t x, std::ptrdiff_t y)
{
    const std::ptrdiff_t chromaWidth = (frame.size.width + 1) / 2;
    const std::uint8_t* chroma = frame.pixels.get() + frame.size.area() + y / 2 * chromaWidth + x / 2;
    const int stored = frame.pixels.get()[y * frame.size.width + x];
    const int luma = frame.yuv.fullRange ? stored : (stored - 16) * 255 / 219;
    const int u = chroma[0] - 128;
    const int v = chroma[chromaWidth * ((frame.size.height + 1) / 2)] - 128;
    const auto primary = [luma](int added) { return std::clamp(luma + added / 256, 0, 255); };
    return qRgb(primary(403 * v), primary(-74 * u - 164 * v), primary(496 * u));
}

QRgb colourAt(const Frame& frame, std::ptrdiff_t x, std::ptrdiff_t y)
{
    if (frame.format == PixelFormat::Yuv420)
        return yuvAt(frame, x, y);
    const bool isGray = frame.format == PixelFormat::Gray;
    const std::uint8_t* pixel = frame.pixels.get() + (isGray ? 1 : 4) * (y * frame.size.width + x);
    return isGray ? qRgb(*pixel, *pixel, *pixel) : qRgb(pixel[2], pixel[1], pixel[0]);
}

} // namespace

QImage imageOf(const Frame& frame, int step)
{
    QImage image(std::max(1, frame.size.width / step), std::max(1, frame.size.height / step), QImage::Format_RGB32);
    for (int y = 0; y < image.height(); ++y) {
        auto* row = reinterpret_cast<QRgb*>(image.scanLine(y));
        for (int x = 0; x < image.width(); ++x)
            row[x] = colourAt(frame, std::ptrdiff_t{x} * step, std::ptrdiff_t{y} * step);
    }
    return image;
}

} // namespace houghscope
