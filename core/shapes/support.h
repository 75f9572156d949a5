#pragma once

#include "core/result.h"
#include "core/stage_view.h"

namespace houghscope {

/// The points that lie along a shape and face across it, either side of a stroke included.
std::vector<EdgePoint> pointsAlong(std::vector<EdgePoint> points, const Line& line, double strokeWidth);
std::vector<EdgePoint> pointsAlong(std::vector<EdgePoint> points, const Segment& segment, double strokeWidth);
std::vector<EdgePoint> pointsAlong(std::vector<EdgePoint> points, const Circle& circle, double strokeWidth);

} // namespace houghscope
