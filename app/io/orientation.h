#pragma once

#include "core/frame.h"

namespace houghscope {

/// Rows and columns are exchanged first, and the flips apply to the result.
struct Orientation {
    bool transpose = false;
    bool flipX = false;
    bool flipY = false;

    bool operator==(const Orientation&) const = default;
};

/// Of a deep frame, only the samples are turned: it is yet to be stretched.
Frame oriented(const Frame& frame, Orientation orientation, const PixelAllocator& allocator);

} // namespace houghscope
