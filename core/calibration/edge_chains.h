#pragma once

#include "core/stage_view.h"

#include <span>

namespace houghscope {

/// Points along an edge that bends no more than a lens could bend a straight one. It runs on across junctions and
/// changes of polarity, as a chessboard's rows do.
using PointChain = std::vector<Point>;

/// Those that span a tenth of the picture's diagonal or more. Each point is the middle of a short piece of edge.
std::vector<PointChain> longEdgeChains(std::span<const EdgePoint> edges, Size frame);

} // namespace houghscope
