#pragma once

#include "app/io/source.h"

#include <tiffio.h>

/// What libtiff's current page holds.
namespace houghscope::tiff {

/// `Value` must be the type that libtiff gives this tag.
template <typename Value>
Value field(TIFF* file, std::uint32_t tag, Value absent = {})
{
    TIFFGetField(file, tag, &absent);
    return absent;
}

/// How many pictures the page holds: grey with further samples that are not alpha is a stack of bands or channels.
int bandCount(TIFF* file);

/// In the order stored, and not yet stretched if it is deep. Throws LimitError, or Error with the cause alone.
Frame readPixels(TIFF* file, int band, const PixelAllocator& allocator);

/// Nothing unless the pixels are square, and their size is a measure of the subject rather than of a print.
std::optional<PixelSize> recordedPixelSize(TIFF* file);

inline constexpr const char* damaged = "the TIFF file is damaged or cut short; copy it again";

} // namespace houghscope::tiff
