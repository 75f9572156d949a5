#include "core/shapes/ellipse/kind.h"

#include "core/error.h"
#include "core/evidence/strokes.h"
#include "core/geometry.h"
#include "kernels/common/tolerances.h"

#include <algorithm>

namespace houghscope {
namespace {

/// In the ellipse's own axes.
Point localPoint(const Ellipse& ellipse, Point major, Point point)
{
    return {dot(major, point - ellipse.centre), cross(major, point - ellipse.centre)};
}

} // namespace

const Kind& kindOf(const Ellipse& /*ellipse*/)
{
    static const EllipseKind kind;
    return kind;
}

Ellipse ellipseOf(Point centre, double along, double across, double angleDeg)
{
    const double angle = along < across ? angleDeg + 90 : angleDeg;
    const double wrapped = angle - 180 * std::floor(angle / 180);
    // Saving must not round it up to 180.
    return {centre, std::max(along, across), std::min(along, across), wrapped < 179.9995 ? wrapped : 0};
}

EllipseKind::EllipseKind()
    : Kind({
          .name = "ellipse",
          .plural = "ellipses",
          .title = "Ellipses",
          .colour = 0xf5508c,
          .geometry = {{"x", "x", "Centre", 1, 3, member<Ellipse, &Ellipse::centre, &Point::x>},
                       {"y", "y", "Centre", 1, 3, member<Ellipse, &Ellipse::centre, &Point::y>},
                       {"a", "a", "The longer semi-axis", 1, 3, member<Ellipse, &Ellipse::a>},
                       {"b", "b", "The shorter semi-axis", 1, 3, member<Ellipse, &Ellipse::b>},
                       {"angle_deg", "Angle °", "The direction of a, from +x towards +y", 1, 3,
                        member<Ellipse, &Ellipse::angleDeg>}},
          .quality = {{"score", "Score", "The share of the outline that an unbroken edge follows", 2, 3,
                       member<Ellipse, &Ellipse::score>},
                      {"residual", "Residual", "How far the edges lie from the ellipse, in pixels", 2, 3,
                       member<Ellipse, &Ellipse::residual>},
                      {"a_error", "± a px", "The standard error of a", 3, 4, member<Ellipse, &Ellipse::aError>},
                      {"b_error", "± b px", "The standard error of b", 3, 4, member<Ellipse, &Ellipse::bError>}},
          .size = {"diameter", "Long axis", "Ø"},
          .maxTurn = MAX_TURN,
          .strokeWidth = roundStrokeWidth,

          .generalises = "circle",
          .findKey = "Shift+E",
      })
{
}

Shape EllipseKind::make(std::span<const double> values) const
{
    if (std::min(values[2], values[3]) < 0.001) // Saving would round it to 0.
        throw ParamError("a and b must be at least 0.001");
    return ellipseOf({values[0], values[1]}, values[2], values[3], values[4]);
}

std::optional<Curve> EllipseKind::outline(const Shape& shape, Size /*frame*/) const
{
    const auto& ellipse = std::get<Ellipse>(shape);
    return EllipticArc{ellipse.centre, ellipse.a, ellipse.b, ellipse.angleDeg};
}

/// Each step takes the outline for its osculating circle at the last guess, which converges from anywhere.
Proximity EllipseKind::proximity(const Shape& shape, Point point) const
{
    constexpr int maxSteps = 8;
    const auto& ellipse = std::get<Ellipse>(shape);
    const double a = ellipse.a;
    const double b = ellipse.b;
    const Point major = unitVector(ellipse.angleDeg);
    const Point local = localPoint(ellipse, major, point);
    const Point target{std::abs(local.x), std::abs(local.y)};
    Point phase = normalized({(target.x + 1e-9) / a, (target.y + 1e-3) / b});
    for (int step = 0; step < maxSteps; ++step) {
        const Point evolute{(a * a - b * b) / a * phase.x * phase.x * phase.x,
                            (b * b - a * a) / b * phase.y * phase.y * phase.y};
        const double bend = length(Point{a * phase.x, b * phase.y} - evolute);
        const Point near = evolute + bend / std::max(length(target - evolute), 1e-12) * (target - evolute);
        const Point last = phase;
        phase = normalized({std::clamp(near.x / a, 1e-12, 1.0), std::clamp(near.y / b, 1e-12, 1.0)});
        if (a * std::abs(cross(last, phase)) < 1e-3)
            break;
    }
    const Point normal = normalized({std::copysign(b * phase.x, local.x), std::copysign(a * phase.y, local.y)});
    return {length(target - Point{a * phase.x, b * phase.y}), normal.x * major + normal.y * perpendicular(major)};
}

bool EllipseKind::encloses(const Shape& shape, Point point) const
{
    const auto& ellipse = std::get<Ellipse>(shape);
    const Point local = localPoint(ellipse, unitVector(ellipse.angleDeg), point);
    return length({local.x / ellipse.a, local.y / ellipse.b}) < 1;
}

bool EllipseKind::isSame(const Shape& a, const Shape& b, Size /*frame*/) const
{
    const auto& one = std::get<Ellipse>(a);
    const auto& other = std::get<Ellipse>(b);
    // A turn moves the outline by about its sine times the difference of the axes.
    const double swing = std::abs(std::sin(toRadians(one.angleDeg - other.angleDeg))) * (one.a - one.b);
    const double grown = std::max(std::abs(one.a - other.a), std::abs(one.b - other.b));
    return distance(one.centre, other.centre) + grown + swing <= std::max(sameOutline, 0.03 * one.a);
}

Shape EllipseKind::mapped(const Shape& shape, const Homography& map) const
{
    const auto& old = std::get<Ellipse>(shape);
    const EllipticArc image = mappedAboutCentre({old.centre, old.a, old.b, old.angleDeg}, map);
    const double scale = map.scaleAt(old.centre);
    Ellipse ellipse = ellipseOf(image.centre, image.a, image.b, image.angleDeg);
    ellipse.score = old.score;
    ellipse.residual = scale * old.residual;
    ellipse.aError = scale * old.aError;
    ellipse.bError = scale * old.bError;
    return ellipse;
}

/// The long axis, which is the diameter of a tilted disc.
double EllipseKind::sizeOf(const Shape& shape, const Scale& scale) const
{
    const auto& ellipse = std::get<Ellipse>(shape);
    return scale.diameter(ellipse.centre, ellipse.a);
}

} // namespace houghscope
