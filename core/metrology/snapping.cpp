#include "core/curve.h"
#include "core/detections.h"
#include "core/error.h"
#include "core/gauge/gauge.h"
#include "core/kind.h"

#include <algorithm>

namespace houghscope {
namespace {

std::optional<Point> nearestWithin(const std::vector<Point>& points, Point point, double tolerance)
{
    const auto nearest = std::ranges::min_element(points, {}, [&](Point one) { return distance(one, point); });
    return nearest != points.end() && distance(*nearest, point) <= tolerance ? std::optional(*nearest) : std::nullopt;
}

/// A line and a segment on one edge cross anywhere or nowhere.
bool areNearlyParallel(const Curve& one, const Curve& other)
{
    constexpr double minSine = 0.05;
    return std::holds_alternative<Segment>(one) && std::holds_alternative<Segment>(other) &&
           std::abs(cross(pointOn(one, 0).normal, pointOn(other, 0).normal)) < minSine;
}

} // namespace

std::optional<Point> snap(Point point, double tolerance, const Analysis& analysis)
{
    constexpr std::size_t maxNearby = 8;
    const Gauge gauge(analysis.result);
    std::vector<Point> exact;
    std::vector<Point> ends;
    std::vector<const Detection*> nearby;
    for (const Detection& detection : analysis.detections) {
        const std::optional<Curve> outline = gauge.outlineOf(detection);
        if (!outline)
            continue;
        const auto* arc = std::get_if<EllipticArc>(&*outline);
        if (arc != nullptr)
            exact.push_back(gauge.toPicture(arc->centre));
        if (arc == nullptr || arc->sweepDeg < 360)
            ends.insert(ends.end(), {gauge.toPicture(pointOn(*outline, 0).position),
                                     gauge.toPicture(pointOn(*outline, 1).position)});
        // Segments stop short of a rounded corner.
        if (nearby.size() == maxNearby || distance(detection.shape, point) > 2 * tolerance)
            continue;
        for (const Detection* other : nearby)
            std::ranges::copy(crossingsOf(detection, *other, analysis.result), std::back_inserter(exact));
        nearby.push_back(&detection);
    }
    const std::optional<Point> nearest = nearestWithin(exact, point, tolerance);
    return nearest ? nearest : nearestWithin(ends, point, tolerance);
}

std::vector<Point> crossingsOf(const Detection& one, const Detection& other, const Result& result)
{
    const Gauge gauge(result);
    const std::optional<Curve> a = gauge.outlineOf(one);
    const std::optional<Curve> b = gauge.outlineOf(other);
    if (!a || !b || areNearlyParallel(*a, *b))
        return {};
    std::vector<Point> points;
    for (const Point real : intersections(*a, *b)) {
        const Point point = gauge.toPicture(real);
        if (point.x >= 0 && point.y >= 0 && point.x < result.frame.size.width && point.y < result.frame.size.height)
            points.push_back(point);
    }
    return points;
}

std::vector<Point> cornersBetween(const std::vector<Segment>& lines)
{
    // Opposite sides are the two pairs that are nearest to parallel.
    const auto sine = [&](std::size_t i, std::size_t j) {
        return std::abs(cross(pointOn(lines.at(i), 0).normal, pointOn(lines.at(j), 0).normal));
    };
    using Order = std::array<std::size_t, 4>;
    const Order order = std::ranges::min({Order{0, 1, 2, 3}, Order{0, 2, 1, 3}, Order{0, 1, 3, 2}}, {},
                                         [&](const Order& o) { return sine(o[0], o[2]) + sine(o[1], o[3]); });
    std::vector<Point> corners;
    for (std::size_t i = 0; i < order.size(); ++i) {
        const Segment& side = lines[order.at(i)];
        const Segment& next = lines[order.at((i + 1) % order.size())];
        const std::optional<Point> corner = crossing(side, next);
        if (!corner || areNearlyParallel(side, next))
            throw ParamError("those lines enclose no rectangle; click its four sides");
        corners.push_back(*corner);
    }
    return corners;
}

std::vector<PlaneMark> rectangleMarks(std::vector<Point> corners, double width, double height)
{
    const Point centre = 0.25 * (corners.at(0) + corners.at(1) + corners.at(2) + corners.at(3));
    std::ranges::sort(corners, {}, [&](Point corner) { return std::atan2(corner.y - centre.y, corner.x - centre.x); });
    std::ranges::rotate(corners, std::ranges::min_element(corners, {}, [](Point p) { return p.x + p.y; }));
    return {{corners[0], {0, 0}}, {corners[1], {width, 0}}, {corners[2], {width, height}}, {corners[3], {0, height}}};
}

} // namespace houghscope
