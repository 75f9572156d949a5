#pragma once

#include "core/curve.h"
#include "core/geometry.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace houghscope {

/// An area of the picture. A rectangle or ellipse has two points, opposite corners of its bounding box.
struct Region {
    enum class Shape : std::uint8_t { Rectangle, Ellipse, Polygon };

    Shape shape = Shape::Rectangle;
    std::vector<Point> points;
    // NOLINTNEXTLINE(readability-redundant-member-init): lets it be left out.
    std::string name = {}; ///< The shapes in a region that has one are counted.

    bool operator==(const Region&) const = default;
};

/// Edges count inside any included region (or anywhere, if there is none) and outside every excluded one.
struct RegionParams {
    std::vector<Region> included;
    std::vector<Region> excluded;

    bool empty() const { return included.empty() && excluded.empty(); }
    bool operator==(const RegionParams&) const = default;
};

/// Reads `rect:X1,Y1,X2,Y2`, `ellipse:X1,Y1,X2,Y2` and `polygon:X,Y,X,Y,X,Y...`, joined by `;`. Each may have
/// `NAME=` in front. Throws ParamError.
std::vector<Region> parseRegions(std::string_view text);
std::string formatRegions(const std::vector<Region>& regions);

bool contains(const Region& region, Point point);

/// Whether edges count at this point.
bool isSearched(const RegionParams& regions, Point point);

/// The parts of the segment in which edges count.
std::vector<Segment> clipToRegions(const Segment& segment, const RegionParams& regions);

/// In whole pixels, a region that holds the curve with `margin` to spare.
Region regionAround(const Curve& curve, double margin);

} // namespace houghscope
