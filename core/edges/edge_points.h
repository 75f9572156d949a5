#pragma once

#include "core/stage_view.h"

#include <vector>

namespace houghscope {

class EdgeFinder;

/// The edge pixels of one level, in that level's own pixels and row by row. Waits for the device.
std::vector<EdgePoint> readEdgePoints(EdgeFinder& finder, int level);

} // namespace houghscope
