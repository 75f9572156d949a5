#pragma once

#include "core/geometry/curve.h"
#include "core/region.h"

namespace houghscope {

/// Whether edges count at this point.
bool isSearched(const RegionParams& regions, Point point);

/// The parts of the segment in which edges count.
std::vector<Segment> clipToRegions(const Segment& segment, const RegionParams& regions);

/// In whole pixels, a region that holds the curve with `margin` to spare.
Region regionAround(const Curve& curve, double margin);

} // namespace houghscope
