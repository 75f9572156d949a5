#include "app/io/deinterlace.h"

#include "core/edges/levels.h"

#include <algorithm>

namespace houghscope {
namespace {

template <typename Sample>
void fillPlane(const Sample* source, Sample* target, std::ptrdiff_t rowLength, int height, bool keepsEvenRows)
{
    const int first = keepsEvenRows || height == 1 ? 0 : 1;
    const int last = height - 1 - (height - 1 - first) % 2;
    const auto row = [&](int y) { return source + std::clamp(y, first, last) * rowLength; };
    for (int y = 0; y < height; ++y, target += rowLength) {
        if (y % 2 == first) {
            std::copy_n(row(y), rowLength, target);
            continue;
        }
        // The mean cannot ring, and leaves every edge where it was.
        std::transform(row(y - 1), row(y - 1) + rowLength, row(y + 1), target,
                       [](Sample above, Sample below) { return static_cast<Sample>((above + below) / 2); });
    }
}

} // namespace

Frame fromOneField(const Frame& frame, bool keepsEvenRows, const PixelAllocator& allocator)
{
    const auto [width, height] = frame.size;
    if (frame.deep) {
        DeepPicture picture = *frame.deep;
        fillPlane(frame.deep->samples.get(), picture.allocate(), std::ptrdiff_t{width} * picture.channels, height,
                  keepsEvenRows);
        return unstretchedFrame(picture);
    }
    const auto pixels = allocator(byteCount(frame.size, frame.format));
    const std::uint8_t* source = frame.pixels.get();
    fillPlane(source, pixels.get(), frame.format == PixelFormat::Bgrx ? 4 * width : width, height, keepsEvenRows);
    if (frame.format == PixelFormat::Yuv420) {
        const Size chroma{(width + 1) / 2, (height + 1) / 2};
        for (const std::size_t start : {frame.size.area(), frame.size.area() + chroma.area()})
            fillPlane(source + start, pixels.get() + start, chroma.width, chroma.height, keepsEvenRows);
    }
    Frame result = frame;
    result.pixels = pixels;
    return result;
}

} // namespace houghscope
