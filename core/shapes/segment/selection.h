#pragma once

#include "core/result.h"
#include "kernels/segment/shared.h"

#include <span>

namespace houghscope {

double automaticSegmentLength(Size size);

/// The segments, longest first, with the two sides of a stroke as one.
std::vector<Segment> selectSegments(std::span<const gpu::SegmentPiece> found, std::span<const gpu::SegmentPair> pairs);

} // namespace houghscope
