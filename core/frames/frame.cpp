#include "core/frame.h"

#include "core/error.h"

namespace houghscope {

void checkFrameSize(Size size)
{
    const std::string picture = "a picture of " + std::to_string(size.width) + " x " + std::to_string(size.height);
    if (size.width < 1 || size.height < 1)
        throw LimitError(picture + " has no pixels");
    if (size.width > maxFrameSide || size.height > maxFrameSide || size.area() > maxFramePixels)
        throw LimitError(picture + " is over the limit of " + std::to_string(maxFramePixels / 1'000'000) +
                         " megapixels and " + std::to_string(maxFrameSide) + " pixels a side; crop or shrink it");
}

std::size_t byteCount(Size size, PixelFormat format)
{
    switch (format) {
    case PixelFormat::Bgrx:
        return 4 * size.area();
    case PixelFormat::Bgr:
        return 3 * size.area();
    case PixelFormat::Yuv420:
        return size.area() + 2 * Size{(size.width + 1) / 2, (size.height + 1) / 2}.area();
    case PixelFormat::Gray:
        break;
    }
    return size.area();
}

std::shared_ptr<std::uint8_t> allocatePixels(std::size_t bytes)
{
    // Decoders write with the widest vector instructions.
    static constexpr std::align_val_t alignment{64};
    return {static_cast<std::uint8_t*>(::operator new(bytes, alignment)),
            [](std::uint8_t* pixels) { ::operator delete(pixels, alignment); }};
}

} // namespace houghscope
