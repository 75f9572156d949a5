#pragma once

#include "core/geometry.h"
#include "core/stage_view.h"

#include <array>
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

double roughLengthOf(const Curve& outline);
bool isClosed(const Curve& outline);

/// The direction of its normal in degrees, from 0 up to 180, so that 0 is a vertical segment.
double thetaOf(const Segment& segment);

/// The part of the line through `point` that lies on the picture, if any.
std::optional<Segment> clipToFrame(Point point, Point direction, Size frame);

/// Where the whole lines through two segments cross, unless they are parallel.
std::optional<Point> crossing(const Segment& one, const Segment& other);

/// Where two outlines cross. A segment stands for its whole line, and an arc for its whole ellipse.
std::vector<Point> intersections(const Curve& one, const Curve& other);

/// The point of the segment's whole line that is nearest to `point`.
Point footOn(const Segment& line, Point point);

/// An arc's centre, or a segment's middle.
Point middleOf(const Curve& curve);

/// A projective map from one plane to another.
struct Homography {
    std::array<double, 9> matrix{1, 0, 0, 0, 1, 0, 0, 0, 1}; ///< Row by row.

    /// Scales, turns and then shifts.
    static Homography similarity(double scale, double angleDeg, Point shift);

    Point operator()(Point point) const
    {
        const auto& m = matrix;
        return 1 / depth(point) * Point{m[0] * point.x + m[1] * point.y + m[2], m[3] * point.x + m[4] * point.y + m[5]};
    }
    /// Positive on this side of the horizon, where the map means something.
    double depth(Point point) const { return matrix[6] * point.x + matrix[7] * point.y + matrix[8]; }
    /// What becomes of a very short step from a point, at the step's own scale.
    Point step(Point from, Point along) const;
    /// The square root of what areas are multiplied by at a point.
    double scaleAt(Point point) const;
    bool mirrors() const;
    Homography inverse() const;

    bool operator==(const Homography&) const = default;
};

/// `second` after `first`.
Homography operator*(const Homography& second, const Homography& first);

/// The exact image of an outline that lies on this side of the horizon.
Curve projected(const Curve& curve, const Homography& map);
EdgePoint projected(const EdgePoint& edge, const Homography& map);

/// The image of an outline under the map's linear part at its centre. The centre stays the centre, and the inverse
/// map gives the outline back exactly.
EllipticArc mappedAboutCentre(const EllipticArc& arc, const Homography& map);
/// The same for a circular outline that is to stay circular. It keeps its area and the directions of its ends.
EllipticArc mappedAsRound(const EllipticArc& arc, const Homography& map);

} // namespace houghscope
