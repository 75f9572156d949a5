#pragma once

#include "core/geometry/point_math.h"

#include <optional>
#include <variant>
#include <vector>

namespace houghscope {

/// From `startDeg` through `sweepDeg` of the ellipse's own parameter. `angleDeg` is the direction of the semi-axis `a`.
struct EllipticArc {
    Point centre;
    double a = 0;
    double b = a;
    double angleDeg = 0;
    double startDeg = 0;
    double sweepDeg = 360;

    bool operator==(const EllipticArc&) const = default;
};

/// What any shape's outline is drawn and sampled as.
using Curve = std::variant<Segment, EllipticArc>;

struct CurvePoint {
    Point position;
    Point normal; ///< A unit vector, outwards on an arc.
};

/// `share` runs from 0 at the curve's start to 1 at its end.
CurvePoint pointOn(const Curve& curve, double share);

/// The point of the segment that is nearest to `point`.
Point nearestOn(const Segment& segment, Point point);

inline double lengthOf(const Segment& segment)
{
    return length(segment.to - segment.from);
}

/// The direction of its normal in degrees, from 0 up to 180, so that 0 is a vertical segment.
double thetaOf(const Segment& segment);

/// The part of the line through `point` that lies on the picture, if any.
std::optional<Segment> clipToFrame(Point point, Point direction, Size frame);

} // namespace houghscope
