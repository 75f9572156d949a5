#include "core/shapes/circle/kind.h"

#include "core/error.h"
#include "core/evidence/strokes.h"
#include "core/shapes/circle/finder.h"
#include "kernels/common/tolerances.h"

#include <algorithm>

namespace houghscope {

const Kind& kindOf(const Circle& /*circle*/)
{
    static const CircleKind kind;
    return kind;
}

CircleKind::CircleKind()
    : Kind({
          .name = "circle",
          .plural = "circles",
          .title = "Circles",
          .colour = 0xff9d1f,
          .geometry = {{"x", "x", "Centre", 1, 3, member<Circle, &Circle::centre, &Point::x>},
                       {"y", "y", "Centre", 1, 3, member<Circle, &Circle::centre, &Point::y>},
                       {"r", "", "Radius", 1, 3, member<Circle, &Circle::radius>}},
          .quality = {{"score", "Score", "The share of the outline that has an edge", 2, 3,
                       member<Circle, &Circle::score>},
                      {"residual", "Residual", "How far the edges lie from the circle, in pixels", 2, 3,
                       member<Circle, &Circle::residual>},
                      {"r_error", "± r px", "The radius's standard error", 3, 4, member<Circle, &Circle::radiusError>}},
          .size = {"diameter", "Diameter", "Ø"},
          .maxTurn = MAX_TURN,
          .strokeWidth = roundStrokeWidth,

      })
{
}

Shape CircleKind::make(std::span<const double> values) const
{
    if (values[2] < 0.001) // Saving would round it to 0.
        throw ParamError("r must be at least 0.001");
    return Circle{{values[0], values[1]}, values[2]};
}

std::optional<Curve> CircleKind::outline(const Shape& shape, Size /*frame*/) const
{
    const auto& circle = std::get<Circle>(shape);
    return EllipticArc{circle.centre, circle.radius};
}

Proximity CircleKind::proximity(const Shape& shape, Point point) const
{
    const auto& circle = std::get<Circle>(shape);
    const double tolerance = length(point - circle.centre);
    return {std::abs(tolerance - circle.radius), tolerance > 0 ? 1 / tolerance * (point - circle.centre) : Point{1, 0}};
}

bool CircleKind::encloses(const Shape& shape, Point point) const
{
    const auto& circle = std::get<Circle>(shape);
    return distance(circle.centre, point) < circle.radius;
}

bool CircleKind::isSame(const Shape& a, const Shape& b, Size /*frame*/) const
{
    const auto& one = std::get<Circle>(a);
    const auto& other = std::get<Circle>(b);
    return distance(one.centre, other.centre) + std::abs(one.radius - other.radius) <=
           std::max(sameOutline, 0.03 * one.radius);
}

double CircleKind::sizeOf(const Shape& shape, const Scale& scale) const
{
    const auto& circle = std::get<Circle>(shape);
    return scale.diameter(circle.centre, circle.radius);
}

Shape CircleKind::mapped(const Shape& shape, const Homography& map) const
{
    Circle circle = std::get<Circle>(shape);
    const double scale = map.scaleAt(circle.centre);
    circle.centre = map(circle.centre);
    circle.radius *= scale;
    circle.residual *= scale;
    circle.radiusError *= scale;
    return circle;
}

std::unique_ptr<Finder> CircleKind::makeFinder(EdgeFinder& edges) const
{
    return std::make_unique<CircleFinder>(edges);
}

} // namespace houghscope
