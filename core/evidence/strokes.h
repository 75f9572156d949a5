#pragma once

#include "core/params.h"
#include "kernels/common/curves.h"
#include "kernels/common/tolerances.h"

#include <algorithm>

namespace houghscope {

/// What stroke-width `auto` means.
inline constexpr double straightStrokeWidth = 6;
inline constexpr double roundStrokeWidth = 4;

/// The farthest apart that the kernels may find the two sides of a curved stroke.
inline float widestStroke(const Params& params)
{
    // Blur pushes the sides of a thin stroke apart, and those of a wide one wobble.
    const double width = params.strokeWidth.value_or(roundStrokeWidth);
    return static_cast<float>(width > 0 ? std::min<double>(width + EDGE_ERROR, gpu::MaxCurveStroke) : 0);
}

} // namespace houghscope
