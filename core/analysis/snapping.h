#pragma once

#include "core/analyzer.h"

namespace houghscope {

/// The nearest centre or crossing of the detected shapes within `reach`, or failing that the nearest end.
std::optional<Point> snap(Point point, double reach, const Analysis& analysis);

/// Where two detections cross within the picture.
std::vector<Point> crossingsOf(const Detection& one, const Detection& other, const Result& result);

/// The corners of the quadrilateral that four lines enclose, whatever their order. Throws ParamError.
std::vector<Point> cornersBetween(const std::vector<Segment>& lines);

/// Marks for a rectangle's corners, given in any order. The origin is the corner at the top left, and the width is
/// along the side that runs clockwise from there.
std::vector<PlaneMark> rectangleMarks(std::vector<Point> corners, double width, double height);

} // namespace houghscope
