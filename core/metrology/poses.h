#pragma once

#include "core/curve.h"
#include "core/inspection.h"

#include <span>

namespace houghscope {

/// A turn about the origin and then a shift.
struct RigidMotion {
    Point axis{1, 0}; ///< What the x axis is turned to.
    Point shift;

    Point turned(Point point) const { return point.x * axis + point.y * perpendicular(axis); }
    Point operator()(Point point) const { return turned(point) + shift; }
    /// An arc's own angle is left as it was.
    Curve operator()(const Curve& curve) const;
};

inline PartPose partPoseOf(const RigidMotion& pose)
{
    return {pose.shift, toDegrees(std::atan2(pose.axis.y, pose.axis.x))};
}

/// A feature, and an outline that may be it.
struct Pairing {
    const Curve& feature;
    const Curve& seen;
};

/// How well two features fix a pose, as a length; 0 if they do not, as concentric circles or parallel lines.
double baseline(const Curve& one, const Curve& other);

/// Adds the motions that put both features within `tolerance` of their outlines. They must have a baseline.
void addPoses(const Pairing& one, const Pairing& other, double tolerance, std::vector<RigidMotion>& poses);
/// Adds those that put one feature's middle on its outline's.
void addPoses(const Pairing& only, std::vector<RigidMotion>& poses);

/// Nearer to the least squares of centres from centres and of ends from lines. `extent` is the part's size.
RigidMotion refined(const RigidMotion& pose, std::span<const Pairing> pairings, double extent);

} // namespace houghscope
