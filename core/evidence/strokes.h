#pragma once

#include "core/params.h"
#include "kernels/common/curves.h"

#include <algorithm>

namespace houghscope {

/// What stroke-width `auto` means.
inline constexpr double straightStrokeWidth = 6;
inline constexpr double roundStrokeWidth = 4;
/// A line or a segment explains the edges within so many pixels.
inline constexpr double straightTolerance = 2;

/// The farthest apart that the kernels may find the two sides of a curved stroke.
inline float widestStroke(const Params& params)
{
    // Blur pushes the sides of a thin stroke apart, and those of a wide one wobble.
    constexpr double slack = 0.75;
    const double width = params.strokeWidth.value_or(roundStrokeWidth);
    return static_cast<float>(width > 0 ? std::min<double>(width + slack, gpu::MaxCurveStroke) : 0);
}

} // namespace houghscope
