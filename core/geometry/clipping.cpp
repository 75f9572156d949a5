#include "core/region.h"

#include <algorithm>

namespace houghscope {
namespace {

bool polygonContains(const std::vector<Point>& corners, Point point)
{
    bool inside = false;
    Point previous = corners.back();
    for (const Point& corner : corners) {
        if ((corner.y > point.y) != (previous.y > point.y) &&
            point.x < std::lerp(corner.x, previous.x, (point.y - corner.y) / (previous.y - corner.y)))
            inside = !inside;
        previous = corner;
    }
    return inside;
}

} // namespace

bool contains(const Region& region, Point point)
{
    if (region.shape == Region::Shape::Polygon)
        return polygonContains(region.points, point);
    const Point a = region.points[0];
    const Point b = region.points[1];
    const double u = (2 * point.x - a.x - b.x) / (b.x - a.x);
    const double v = (2 * point.y - a.y - b.y) / (b.y - a.y);
    return region.shape == Region::Shape::Ellipse ? u * u + v * v <= 1 : std::abs(u) <= 1 && std::abs(v) <= 1;
}

bool isSearched(const RegionParams& regions, Point point)
{
    const auto holdsPoint = [point](const Region& region) { return contains(region, point); };
    return (regions.included.empty() || std::ranges::any_of(regions.included, holdsPoint)) &&
           std::ranges::none_of(regions.excluded, holdsPoint);
}

std::vector<Segment> clipToRegions(const Segment& segment, const RegionParams& regions)
{
    if (regions.empty())
        return {segment};

    std::vector<Segment> parts;
    const int steps = static_cast<int>(lengthOf(segment)) + 1;
    bool wasInside = false;
    for (int step = 0; step <= steps; ++step) {
        const Point point = pointOn(segment, static_cast<double>(step) / steps).position;
        const bool inside = isSearched(regions, point);
        if (inside && wasInside)
            parts.back().to = point;
        else if (inside)
            parts.push_back({point, point});
        wasInside = inside;
    }
    return parts;
}

Region regionAround(const Curve& curve, double margin)
{
    Region region;
    if (const auto* segment = std::get_if<Segment>(&curve)) {
        const Point along = margin * normalized(segment->to - segment->from);
        const Point aside = perpendicular(along);
        region = {Region::Shape::Polygon,
                  {segment->from - along - aside, segment->to + along - aside, segment->to + along + aside,
                   segment->from - along + aside}};
    } else {
        const auto& arc = std::get<EllipticArc>(curve);
        const Point corner{arc.a + margin, arc.a + margin};
        region = {Region::Shape::Ellipse, {arc.centre - corner, arc.centre + corner}};
    }
    for (Point& point : region.points)
        point = {std::round(point.x), std::round(point.y)};
    return region;
}

} // namespace houghscope
