#pragma once

#include "core/shapes/competition.h"
#include "kernels/segment/shared.h"

#include <span>

namespace houghscope {

double automaticSegmentLength(Size size);

/// The judged segments, longest first, with the two sides of a stroke as one. See correlationLength().
void judgeSegments(std::span<const gpu::SegmentPiece> found, std::span<const gpu::SegmentPair> pairs, Size frame,
                   double correlation, std::vector<Contender>& segments);

} // namespace houghscope
