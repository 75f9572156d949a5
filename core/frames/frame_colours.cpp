#include "core/frame_colours.h"

#include "core/frames/frame_layout.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

namespace houghscope {
namespace {

/// In place, from Y, U and V. In a loop of its own, and on whole words, it becomes vector code.
void convertYuv(YuvEncoding encoding, std::span<Rgba> colours)
{
    const int black = encoding.fullRange ? 0 : 16;
    const float lumaGain = encoding.fullRange ? 1 : 255.0F / 219;
    const float gain = encoding.fullRange ? 2 : 2 * 255.0F / 224;
    const auto [ofRed, ofBlue] = encoding.bt709 ? std::pair(0.2126F, 0.0722F) : std::pair(0.299F, 0.114F);
    const auto byte = [](float level) { return std::clamp(static_cast<int>(2 * level + 1) >> 1, 0, 255); };
    static_assert(std::endian::native == std::endian::little);
    for (Rgba& colour : colours) {
        int word = 0;
        std::memcpy(&word, &colour, sizeof word);
        const float luma = static_cast<float>((word & 255) - black) * lumaGain;
        const float red = luma + gain * (1 - ofRed) * static_cast<float>((word >> 16) - 128);
        const float blue = luma + gain * (1 - ofBlue) * static_cast<float>((word >> 8 & 255) - 128);
        const float green = (luma - ofRed * red - ofBlue * blue) / (1 - ofRed - ofBlue);
        word = byte(red) | byte(green) << 8 | byte(blue) << 16 | 255 << 24;
        std::memcpy(static_cast<void*>(&colour), &word, sizeof word);
    }
}

} // namespace

void readColours(const Frame& frame, int x, int y, int step, std::span<Rgba> colours)
{
    const std::uint8_t* row = frame.pixels.get() + y * rowStrideOf(frame);
    if (frame.format != PixelFormat::Yuv420) {
        const std::size_t each = pixelBytes(frame.format);
        const std::ptrdiff_t toGreen = frame.format == PixelFormat::Gray ? 0 : 1;
        for (Rgba& colour : colours) {
            const std::uint8_t* pixel = row + std::exchange(x, x + step) * each;
            colour = {pixel[2 * toGreen], pixel[toGreen], *pixel, 255};
        }
        return;
    }
    const Size half{(frame.size.width + 1) / 2, (frame.size.height + 1) / 2};
    const std::uint8_t* us = frame.pixels.get() + frame.size.area() + static_cast<std::size_t>(y / 2) * half.width;
    const std::uint8_t* vs = us + half.area();
    for (Rgba& colour : colours) {
        colour = {row[x], us[x >> 1], vs[x >> 1], 0};
        x += step;
    }
    convertYuv(frame.yuv, colours);
}

Rgba colourAt(const Frame& frame, int x, int y)
{
    Rgba colour;
    readColours(frame, x, y, 1, {&colour, 1});
    return colour;
}

Plane<Rgba> pixelsOf(const Frame& frame)
{
    Plane<Rgba> pixels{frame.size, std::vector<Rgba>(frame.size.area())};
    const auto width = static_cast<std::size_t>(frame.size.width);
    for (int y = 0; y < frame.size.height; ++y)
        readColours(frame, 0, y, 1, std::span(pixels.values).subspan(y * width, width));
    return pixels;
}

Frame frameOf(const Plane<Rgba>& pixels)
{
    Frame frame;
    frame.size = pixels.size;
    const bool isGray =
        std::ranges::all_of(pixels.values, [](Rgba one) { return one.red == one.green && one.red == one.blue; });
    frame.format = isGray ? PixelFormat::Gray : PixelFormat::Bgrx;
    const auto bytes = allocatePixels(byteCount(frame.size, frame.format));
    const std::size_t each = pixelBytes(frame.format);
    for (std::uint8_t* target = bytes.get(); const Rgba& pixel : pixels.values)
        target = std::copy_n(std::array{pixel.blue, pixel.green, pixel.red, pixel.alpha}.begin(), each, target);
    frame.pixels = bytes;
    return frame;
}

} // namespace houghscope
