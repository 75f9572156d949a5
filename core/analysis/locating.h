#pragma once

#include "core/geometry/curve.h"
#include "core/inspection.h"

#include <span>

namespace houghscope {

struct Location {
    Presence part = Presence::Absent;
    PartPose pose;
    std::vector<std::optional<std::size_t>> matches; ///< For each feature, its outline among those seen.
    /// By how many features this pose beats the next best, if there is another.
    std::optional<std::size_t> lead;
};

/// Finds the turn and shift that put more than half of the features on outlines that were seen, surest first. All are
/// in real units, of which a pixel is `pixelSize`.
Location locate(std::span<const Curve> features, std::span<const Curve> seen, double pixelSize, bool isSymmetric);

Curve placed(const Curve& feature, const PartPose& pose);

} // namespace houghscope
