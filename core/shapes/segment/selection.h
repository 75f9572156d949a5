#pragma once

#include "core/evidence/competition.h"
#include "kernels/segment/shared.h"

#include <span>

namespace houghscope {

double automaticSegmentLength(Size size);

/// What the device found.
struct TracedSegments {
    std::span<const gpu::SegmentPiece> sides;
    std::span<const gpu::SegmentPair> pairs;
    int curvedCount = 0; ///< The edges that were as long, but bent.
};

/// Adds the judged segments, surest first, with the two sides of a stroke as one. See correlationLength().
void judgeSegments(const TracedSegments& found, Size frame, double correlation, double minLength,
                   std::vector<Proposal>& segments);

} // namespace houghscope
