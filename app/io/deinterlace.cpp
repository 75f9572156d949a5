#include "app/io/deinterlace.h"

#include "core/levels.h"

#include <algorithm>
#include <cmath>

namespace houghscope {
namespace {

/// `neighbour` may be null.
template <typename Sample>
void fillPlane(const Sample* source, const Sample* neighbour, Sample* target, std::ptrdiff_t rowLength, int height,
               bool keepsEvenRows)
{
    const int first = keepsEvenRows || height == 1 ? 0 : 1;
    const int last = height - 1 - (height - 1 - first) % 2;
    const auto change = [=](std::ptrdiff_t at) { return std::abs(source[at] - neighbour[at]); };
    std::copy_n(source, rowLength * height, target);
    for (int y = 1 - first; y < height; y += 2) {
        const std::ptrdiff_t above = std::max(y - 1, first) * rowLength;
        const std::ptrdiff_t own = y * rowLength;
        const std::ptrdiff_t below = std::min(y + 1, last) * rowLength;
        for (std::ptrdiff_t x = 0; x < rowLength; ++x) {
            // The mean cannot ring, and leaves every edge where it was.
            auto value = (source[above + x] + source[below + x]) / 2;
            if (neighbour) {
                // As in yadif: half a frame ago, a sample cannot have differed by more than a whole frame changes.
                const auto motion = std::max(change(own + x), std::max(change(above + x), change(below + x)));
                value = std::clamp(value, source[own + x] - motion, source[own + x] + motion);
            }
            target[own + x] = static_cast<Sample>(value);
        }
    }
}

bool haveSameLayout(const Frame& a, const Frame& b)
{
    const auto deepChannels = [](const Frame& frame) { return frame.deep ? frame.deep->channels : 0; };
    return a.size == b.size && a.format == b.format && deepChannels(a) == deepChannels(b);
}

} // namespace

Frame deinterlaced(const Frame& frame, const Frame& neighbour, bool keepsEvenRows, const PixelAllocator& allocator)
{
    const auto [width, height] = frame.size;
    const bool compares = haveSameLayout(frame, neighbour);
    if (frame.deep) {
        DeepPicture picture = *frame.deep;
        fillPlane(frame.deep->samples.get(), compares ? neighbour.deep->samples.get() : nullptr, picture.allocate(),
                  std::ptrdiff_t{width} * picture.channels, height, keepsEvenRows);
        return unstretchedFrame(picture);
    }
    const auto pixels = allocator(byteCount(frame.size, frame.format));
    const auto fill = [&](std::size_t start, int rowLength, int rows) {
        fillPlane(frame.pixels.get() + start, compares ? neighbour.pixels.get() + start : nullptr, pixels.get() + start,
                  rowLength, rows, keepsEvenRows);
    };
    fill(0, frame.format == PixelFormat::Bgrx ? 4 * width : width, height);
    if (frame.format == PixelFormat::Yuv420) {
        const Size chroma{(width + 1) / 2, (height + 1) / 2};
        for (const std::size_t start : {frame.size.area(), frame.size.area() + chroma.area()})
            fill(start, chroma.width, chroma.height);
    }
    Frame result = frame;
    result.pixels = pixels;
    return result;
}

} // namespace houghscope
