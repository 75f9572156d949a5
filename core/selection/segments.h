#pragma once

#include "core/result.h"
#include "kernels/shared.h"

namespace houghscope {

double automaticSegmentLength(Size size);

/// Keeps the long and heavy pieces, with the two sides of a stroke as one, longest first. The length of `params` must
/// be resolved. A segment's weight is its length times the height of its step in grey levels.
std::vector<Segment> selectSegments(const std::vector<gpu::SegmentPiece>& pieces, const Params& params,
                                    double leastWeight, Size size);

} // namespace houghscope
