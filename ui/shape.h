#pragma once

#include "core/result.h"
#include "core/stage_view.h"

#include <optional>
#include <span>
#include <variant>

namespace houghscope {

using Shape = std::variant<Line, Segment, Circle>;

double distance(Point a, Point b);

/// From the point to the shape's outline.
double distance(const Shape& shape, Point point);

/// The part of the line that lies on the picture, if any.
std::optional<Segment> clipToFrame(const Line& line, Size frame);

/// The parts of the line that lie on the picture and inside the regions.
std::vector<Segment> clipToRegions(const Line& line, Size frame, const RegionParams& regions);

/// The stretches of the line along which edges run, within `reach` of it.
std::vector<Segment> supportedSpans(const Line& line, std::span<const EdgePoint> edges, double reach);

/// Whether two detections, from runs with different parameters, are the same thing in the picture.
bool isSameShape(const Shape& a, const Shape& b, Size frame);

} // namespace houghscope
