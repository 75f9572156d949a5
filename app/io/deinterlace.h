#pragma once

#include "core/frame.h"

namespace houghscope {

/// The instant at which the even rows or the odd ones were taken. The other rows are kept where nothing differs from
/// `neighbour`, the frame before or after, and are otherwise interpolated: everywhere, if that is empty or unlike.
Frame deinterlaced(const Frame& frame, const Frame& neighbour, bool keepsEvenRows, const PixelAllocator& allocator);

} // namespace houghscope
