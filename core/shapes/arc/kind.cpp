#include "core/shapes/arc/kind.h"

#include "core/error.h"
#include "core/evidence/strokes.h"
#include "core/geometry.h"
#include "kernels/common/tolerances.h"

#include <algorithm>

namespace houghscope {

const Kind& kindOf(const Arc& /*arc*/)
{
    static const ArcKind kind;
    return kind;
}

Arc arcOf(Point centre, double radius, double startDeg, double sweepDeg)
{
    const double wrapped = startDeg - 360 * std::floor(startDeg / 360);
    // Saving must not round it up to 360.
    return {centre, radius, wrapped < 359.9995 ? wrapped : 0, std::min(sweepDeg, 360.0)};
}

Point pointOnArc(const Arc& arc, double share)
{
    return arc.centre + arc.radius * unitVector(arc.startDeg + share * arc.sweepDeg);
}

ArcKind::ArcKind()
    : Kind({
          .name = "arc",
          .plural = "arcs",
          .title = "Arcs",
          .colour = 0xa98fff,
          .geometry = {{"x", "x", "Centre", 1, 3, member<Arc, &Arc::centre, &Point::x>},
                       {"y", "y", "Centre", 1, 3, member<Arc, &Arc::centre, &Point::y>},
                       {"r", "", "Radius", 1, 3, member<Arc, &Arc::radius>},
                       {"start_deg", "Start °", "Where it starts, from +x towards +y", 1, 3,
                        member<Arc, &Arc::startDeg>},
                       {"sweep_deg", "Sweep °", "How far it turns", 1, 3, member<Arc, &Arc::sweepDeg>}},
          .quality = {{"residual", "Residual", "How far the edges lie from the arc, in pixels", 2, 3,
                       member<Arc, &Arc::residual>},
                      {"r_error", "± r px", "The radius's standard error", 3, 4, member<Arc, &Arc::radiusError>}},
          .size = {"radius", "Radius", "R"},
          .maxTurn = MAX_TURN,
          .strokeWidth = roundStrokeWidth,

          .findKey = "Shift+S",
      })
{
}

Shape ArcKind::make(std::span<const double> values) const
{
    if (values[2] < 0.001) // Saving would round it to 0.
        throw ParamError("r must be at least 0.001");
    if (values[4] < 0.001 || values[4] > 360)
        throw ParamError("the sweep must be from 0.001 to 360 degrees");
    return arcOf({values[0], values[1]}, values[2], values[3], values[4]);
}

std::optional<Curve> ArcKind::outline(const Shape& shape, Size /*frame*/) const
{
    const auto& arc = std::get<Arc>(shape);
    return EllipticArc{arc.centre, arc.radius, arc.radius, 0, arc.startDeg, arc.sweepDeg};
}

Shape ArcKind::withOutline(const Shape& shape, const Curve& outline) const
{
    const auto& ends = std::get<EllipticArc>(outline);
    Arc arc = arcOf(ends.centre, ends.a, ends.startDeg, ends.sweepDeg);
    arc.residual = std::get<Arc>(shape).residual;
    arc.radiusError = std::get<Arc>(shape).radiusError;
    return arc;
}

Proximity ArcKind::proximity(const Shape& shape, Point point) const
{
    const auto& arc = std::get<Arc>(shape);
    const Point offset = point - arc.centre;
    const double halfSweep = arc.sweepDeg / 2;
    const double middle = arc.startDeg + halfSweep;
    const double aside = std::remainder(toDegrees(std::atan2(offset.y, offset.x)) - middle, 360);
    const Point normal = unitVector(middle + std::clamp(aside, -halfSweep, halfSweep));
    return {length(offset - arc.radius * normal), normal};
}

bool ArcKind::isSame(const Shape& a, const Shape& b, Size /*frame*/) const
{
    // Its ends come and go with the edges, so each need only pass through the other's middle.
    const auto& one = std::get<Arc>(a);
    const auto& other = std::get<Arc>(b);
    return std::max(distance(a, pointOnArc(other, 0.5)), distance(b, pointOnArc(one, 0.5))) <= sameOutline &&
           std::abs(one.radius - other.radius) <= std::max(sameOutline, 0.15 * one.radius);
}

Shape ArcKind::mapped(const Shape& shape, const Homography& map) const
{
    const auto& old = std::get<Arc>(shape);
    const EllipticArc image = mappedAsRound({old.centre, old.radius, old.radius, 0, old.startDeg, old.sweepDeg}, map);
    Arc arc = arcOf(image.centre, image.a, image.angleDeg + image.startDeg, image.sweepDeg);
    arc.residual = old.residual * arc.radius / old.radius;
    arc.radiusError = old.radiusError * arc.radius / old.radius;
    return arc;
}

double ArcKind::sizeOf(const Shape& shape, const Scale& scale) const
{
    const auto& arc = std::get<Arc>(shape);
    return arc.radius * scale.pixelSize(pointOnArc(arc, 0.5));
}

} // namespace houghscope
