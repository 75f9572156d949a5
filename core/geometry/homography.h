#pragma once

#include "core/geometry/curve.h"

#include <array>

namespace houghscope {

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

/// The image of an outline under the map's linear part at its centre. The centre stays the centre, and the inverse
/// map gives the outline back exactly.
EllipticArc mappedAboutCentre(const EllipticArc& arc, const Homography& map);
/// The same for a circular outline that is to stay circular. It keeps its area and the directions of its ends.
EllipticArc mappedAsRound(const EllipticArc& arc, const Homography& map);

} // namespace houghscope
