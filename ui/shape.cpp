#include "ui/shape.h"

#include "core/shapes/shape_math.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace houghscope {
namespace {

/// Coordinates along and across a line.
class LineAxes {
public:
    explicit LineAxes(const Line& line)
        : m_rho(line.rho)
        , m_normal(normalOf(line))
    {
    }

    Point direction() const { return perpendicular(m_normal); }
    Point at(double along) const { return m_rho * m_normal + along * direction(); }
    double along(Point point) const { return dot(point, direction()); }
    double across(Point point) const { return dot(point, m_normal) - m_rho; }

private:
    double m_rho;
    Point m_normal;
};

Point between(const Segment& segment, double share)
{
    return {std::lerp(segment.from.x, segment.to.x, share), std::lerp(segment.from.y, segment.to.y, share)};
}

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

bool endsAreNear(const Segment& segment, const Shape& shape, double tolerance)
{
    return distance(shape, segment.from) <= tolerance && distance(shape, segment.to) <= tolerance;
}

} // namespace

double distance(Point a, Point b)
{
    return std::hypot(a.x - b.x, a.y - b.y);
}

double distance(const Shape& shape, Point point)
{
    if (const auto* line = std::get_if<Line>(&shape))
        return std::abs(offsetFrom(*line, point));
    if (const auto* circle = std::get_if<Circle>(&shape))
        return std::abs(distance(circle->centre, point) - circle->radius);
    const auto& segment = std::get<Segment>(shape);
    const Point along = segment.to - segment.from;
    const double share = dot(point - segment.from, along) / std::max(dot(along, along), 1e-12);
    return distance(between(segment, std::clamp(share, 0.0, 1.0)), point);
}

std::optional<Segment> clipToFrame(const Line& line, Size frame)
{
    const LineAxes axes(line);
    double first = -std::numeric_limits<double>::infinity();
    double last = std::numeric_limits<double>::infinity();
    const auto narrow = [&](double start, double step, int side) {
        if (std::abs(step) < 1e-12)
            return start >= -0.5 && start <= side - 0.5;
        const double enters = (-0.5 - start) / step;
        const double leaves = (side - 0.5 - start) / step;
        first = std::max(first, std::min(enters, leaves));
        last = std::min(last, std::max(enters, leaves));
        return first < last;
    };
    if (!narrow(axes.at(0).x, axes.direction().x, frame.width) ||
        !narrow(axes.at(0).y, axes.direction().y, frame.height))
        return std::nullopt;
    return Segment{axes.at(first), axes.at(last)};
}

std::vector<Segment> clipToRegions(const Line& line, Size frame, const RegionParams& regions)
{
    const auto whole = clipToFrame(line, frame);
    if (!whole)
        return {};
    if (regions.empty())
        return {*whole};

    std::vector<Segment> parts;
    const int steps = static_cast<int>(lengthOf(*whole)) + 1;
    bool wasInside = false;
    for (int step = 0; step <= steps; ++step) {
        const Point point = between(*whole, static_cast<double>(step) / steps);
        const bool inside = isSearched(regions, point);
        if (inside && wasInside)
            parts.back().to = point;
        else if (inside)
            parts.push_back({point, point});
        wasInside = inside;
    }
    return parts;
}

std::vector<Segment> supportedSpans(const Line& line, std::span<const EdgePoint> edges, double reach)
{
    constexpr double longestGap = 8;
    constexpr double shortestSpan = 6;
    constexpr double largestTurn = 0.35; // The sine of 20 degrees.
    const LineAxes axes(line);
    std::vector<double> positions;
    for (const EdgePoint& edge : edges) {
        if (std::abs(axes.across(edge.position)) <= reach && std::abs(axes.along(edge.normal)) <= largestTurn)
            positions.push_back(axes.along(edge.position));
    }
    std::ranges::sort(positions);

    std::vector<Segment> spans;
    for (std::size_t first = 0, last = 0; last < positions.size(); ++last) {
        if (last + 1 < positions.size() && positions[last + 1] - positions[last] <= longestGap)
            continue;
        if (positions[last] - positions[first] >= shortestSpan)
            spans.push_back({axes.at(positions[first]), axes.at(positions[last])});
        first = last + 1;
    }
    return spans;
}

bool isSameShape(const Shape& a, const Shape& b, Size frame)
{
    constexpr double tolerance = 2;
    if (a.index() != b.index())
        return false;
    if (const auto* circle = std::get_if<Circle>(&a)) {
        const auto& other = std::get<Circle>(b);
        return distance(circle->centre, other.centre) + std::abs(circle->radius - other.radius) <=
               std::max(tolerance, 0.03 * circle->radius);
    }
    if (const auto* segment = std::get_if<Segment>(&a))
        return endsAreNear(*segment, b, tolerance) && endsAreNear(std::get<Segment>(b), a, 4 * tolerance);
    const auto visible = clipToFrame(std::get<Line>(a), frame);
    return visible && endsAreNear(*visible, b, tolerance);
}

} // namespace houghscope
