#include "core/curve.h"

#include "core/geometry.h"

#include <algorithm>
#include <limits>

namespace houghscope {

CurvePoint pointOn(const Curve& curve, double share)
{
    if (const auto* segment = std::get_if<Segment>(&curve)) {
        const Point along = segment->to - segment->from;
        return {segment->from + share * along, perpendicular(normalized(along))};
    }
    const auto& arc = std::get<EllipticArc>(curve);
    const Point major = unitVector(arc.angleDeg);
    const Point minor = perpendicular(major);
    const Point phase = unitVector(arc.startDeg + share * arc.sweepDeg);
    return {arc.centre + arc.a * phase.x * major + arc.b * phase.y * minor,
            normalized(arc.b * phase.x * major + arc.a * phase.y * minor)};
}

Point nearestOn(const Segment& segment, Point point)
{
    const Point along = segment.to - segment.from;
    const double share = dot(point - segment.from, along) / std::max(dot(along, along), 1e-12);
    return segment.from + std::clamp(share, 0.0, 1.0) * along;
}

double thetaOf(const Segment& segment)
{
    const Point along = segment.to - segment.from;
    return std::fmod(toDegrees(std::atan2(along.y, along.x)) + 270, 180);
}

std::optional<Segment> clipToFrame(Point point, Point direction, Size frame)
{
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
    if (!narrow(point.x, direction.x, frame.width) || !narrow(point.y, direction.y, frame.height))
        return std::nullopt;
    return Segment{point + first * direction, point + last * direction};
}

double roughLengthOf(const Curve& outline)
{
    const auto* arc = std::get_if<EllipticArc>(&outline);
    return arc != nullptr ? (arc->a + arc->b) / 2 * toRadians(arc->sweepDeg) : lengthOf(std::get<Segment>(outline));
}

bool isClosed(const Curve& outline)
{
    const auto* arc = std::get_if<EllipticArc>(&outline);
    return arc != nullptr && arc->sweepDeg >= 360;
}

} // namespace houghscope
