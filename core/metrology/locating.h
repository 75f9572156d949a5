#pragma once

#include "core/curve.h"
#include "core/inspection.h"

#include <span>

namespace houghscope {

struct Location {
    Presence part = Presence::Absent;
    PartPose pose;                                   ///< The best, also where it is ambiguous.
    std::vector<std::optional<std::size_t>> matches; ///< For each feature, its outline among those seen.
    /// From the part's coordinates: second parts, and then poses that fit nearly as well, best first.
    std::vector<Homography> rivals;
    std::optional<Point> otherPart; ///< The middle of a second part, which may lie face down.
};

/// Finds the turn and shift that put more than half of the features on outlines that were seen, surest first. All are
/// in real units, of which a pixel is `pixelSize`.
Location locate(std::span<const Curve> features, std::span<const Curve> seen, double pixelSize, bool isSymmetric);

/// The same where the pose is known.
Location locateAt(const PartPose& pose, std::span<const Curve> features, std::span<const Curve> seen, double pixelSize);

/// Takes the part's coordinates to the plane's.
inline Homography motionOf(const PartPose& pose)
{
    return Homography::similarity(1, pose.angleDeg, pose.origin);
}

/// By a motion that keeps lengths, so that a circle stays exactly one.
Curve moved(const Curve& outline, const Homography& motion);

} // namespace houghscope
