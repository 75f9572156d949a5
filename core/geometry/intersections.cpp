#include "core/curve.h"
#include "core/geometry.h"

namespace houghscope {
namespace {

/// Has one sign on each side of the outline.
double sideOf(const Curve& curve, Point point)
{
    if (const auto* segment = std::get_if<Segment>(&curve))
        return cross(segment->to - segment->from, point - segment->from);
    const auto& arc = std::get<EllipticArc>(curve);
    const Point major = unitVector(arc.angleDeg);
    return length({dot(major, point - arc.centre) / arc.a, cross(major, point - arc.centre) / arc.b}) - 1;
}

/// Walks round the ellipse a degree at a time, and bisects each step that changes sides.
std::vector<Point> crossingsAround(EllipticArc ellipse, const Curve& other)
{
    constexpr int steps = 360;
    constexpr int halvings = 40;
    ellipse.sweepDeg = 360;
    const auto at = [&](double step) { return pointOn(ellipse, std::fmod(step, steps) / steps).position; };
    const auto isInside = [&](double step) { return sideOf(other, at(step)) < 0; };
    std::vector<Point> points;
    for (int step = 0; step < steps; ++step) {
        double low = step;
        double high = step + 1;
        const bool startsInside = isInside(low);
        if (startsInside == isInside(high))
            continue;
        for (int i = 0; i < halvings; ++i) {
            const double middle = (low + high) / 2;
            (isInside(middle) == startsInside ? low : high) = middle;
        }
        points.push_back(at(low));
    }
    return points;
}

} // namespace

std::optional<Point> crossing(const Segment& one, const Segment& other)
{
    const Point along = one.to - one.from;
    const Point across = other.to - other.from;
    const double area = cross(along, across);
    if (!(std::abs(area) > 1e-9 * length(along) * length(across)))
        return std::nullopt;
    return one.from + cross(other.from - one.from, across) / area * along;
}

std::vector<Point> intersections(const Curve& one, const Curve& other)
{
    if (const auto* arc = std::get_if<EllipticArc>(&one))
        return crossingsAround(*arc, other);
    if (const auto* arc = std::get_if<EllipticArc>(&other))
        return crossingsAround(*arc, one);
    const auto point = crossing(std::get<Segment>(one), std::get<Segment>(other));
    return point ? std::vector{*point} : std::vector<Point>();
}

Point footOn(const Segment& line, Point point)
{
    const Point along = normalized(line.to - line.from);
    return line.from + dot(point - line.from, along) * along;
}

Point middleOf(const Curve& curve)
{
    const auto* segment = std::get_if<Segment>(&curve);
    return segment != nullptr ? 0.5 * (segment->from + segment->to) : std::get<EllipticArc>(curve).centre;
}

} // namespace houghscope
