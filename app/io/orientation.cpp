#include "app/io/orientation.h"

#include "core/levels.h"

#include <algorithm>

namespace houghscope {
namespace {

/// `size` is the target's. The plane's samples lie `step` apart in both.
template <typename Pixel>
void orientPlane(const Pixel* source, Pixel* target, Size size, Orientation orientation, std::ptrdiff_t step = 1)
{
    std::ptrdiff_t stepX = step * (orientation.transpose ? size.height : 1);
    std::ptrdiff_t stepY = step * (orientation.transpose ? 1 : size.width);
    if (orientation.flipX) {
        source += stepX * (size.width - 1);
        stepX = -stepX;
    }
    if (orientation.flipY) {
        source += stepY * (size.height - 1);
        stepY = -stepY;
    }
    // In strips, so that a transposition reads few enough rows to keep them in the cache.
    const std::ptrdiff_t strip = orientation.transpose ? 64 : size.width;
    for (std::ptrdiff_t left = 0; left < size.width; left += strip) {
        const std::ptrdiff_t right = std::min<std::ptrdiff_t>(left + strip, size.width);
        for (std::ptrdiff_t y = 0; y < size.height; ++y) {
            for (std::ptrdiff_t x = left; x < right; ++x)
                target[(y * size.width + x) * step] = source[y * stepY + x * stepX];
        }
    }
}

} // namespace

Frame oriented(const Frame& frame, Orientation orientation, const PixelAllocator& allocator)
{
    if (orientation == Orientation{})
        return frame;
    Frame result = frame;
    if (orientation.transpose)
        result.size = {frame.size.height, frame.size.width};
    if (frame.deep) {
        DeepPicture picture = *frame.deep;
        picture.size = result.size;
        float* target = picture.allocate();
        for (int channel = 0; channel < picture.channels; ++channel)
            orientPlane(frame.deep->samples.get() + channel, target + channel, picture.size, orientation,
                        picture.channels);
        return unstretchedFrame(picture);
    }

    const auto pixels = allocator(byteCount(frame.size, frame.format));
    const std::uint8_t* source = frame.pixels.get();
    if (frame.format == PixelFormat::Bgrx)
        orientPlane(reinterpret_cast<const std::uint32_t*>(source), reinterpret_cast<std::uint32_t*>(pixels.get()),
                    result.size, orientation);
    else
        orientPlane(source, pixels.get(), result.size, orientation);
    if (frame.format == PixelFormat::Yuv420) {
        const Size chroma{(result.size.width + 1) / 2, (result.size.height + 1) / 2};
        for (const std::size_t start : {frame.size.area(), frame.size.area() + chroma.area()})
            orientPlane(source + start, pixels.get() + start, chroma, orientation);
    }
    result.pixels = pixels;
    return result;
}

} // namespace houghscope
