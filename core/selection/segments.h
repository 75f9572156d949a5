#pragma once

#include "core/result.h"
#include "kernels/shared.h"

namespace houghscope {

double automaticSegmentLength(Size size);

/// The segments, longest first, with the two sides of a stroke as one.
std::vector<Segment> selectSegments(const std::vector<gpu::SegmentPiece>& found,
                                    const std::vector<gpu::SegmentPair>& pairs);

} // namespace houghscope
