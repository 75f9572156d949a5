#pragma once

#include "core/result.h"
#include "core/stage_view.h"

#include <span>

namespace houghscope {

/// How far from its outline the edges of a shape may lie.
double supportTolerance(const Shape& shape, const Params& params);

/// The edges that lie along a shape and face across it, either side of a stroke included. The angle allowed is the one
/// with which the kind's kernels fit it.
std::vector<EdgePoint> supportOf(const Shape& shape, std::span<const EdgePoint> edges, const Params& params);

/// The same for a template's outline.
std::vector<EdgePoint> supportOf(std::span<const EdgeChain> outline, std::span<const EdgePoint> edges, Size frame);

} // namespace houghscope
