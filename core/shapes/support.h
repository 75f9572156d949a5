#pragma once

#include "core/result.h"
#include "core/stage_view.h"

#include <span>

namespace houghscope {

/// The edges that lie along a shape and face across it, either side of a stroke included. The angle allowed is the one
/// with which the kind's kernels fit it.
std::vector<EdgePoint> supportOf(const Shape& shape, std::span<const EdgePoint> edges, const Params& params);

/// The parts of a straight outline along which its support runs.
std::vector<Segment> supportedSpans(const Segment& outline, std::span<const EdgePoint> support);

} // namespace houghscope
