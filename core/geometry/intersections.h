#pragma once

#include "core/geometry/curve.h"

namespace houghscope {

/// Where the whole lines through two segments cross, unless they are parallel.
std::optional<Point> crossing(const Segment& one, const Segment& other);

/// Where two outlines cross. A segment stands for its whole line, and an arc for its whole ellipse.
std::vector<Point> intersections(const Curve& one, const Curve& other);

/// The point of the segment's whole line that is nearest to `point`.
Point footOn(const Segment& line, Point point);

/// An arc's centre, or a segment's middle.
Point middleOf(const Curve& curve);

} // namespace houghscope
