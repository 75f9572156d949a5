#pragma once

#include "core/frame.h"

namespace houghscope {

/// Keeps the even rows or the odd ones, which were taken at one instant, and interpolates the others.
Frame fromOneField(const Frame& frame, bool keepsEvenRows, const PixelAllocator& allocator);

} // namespace houghscope
