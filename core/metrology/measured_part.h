#pragma once

#include "core/metrology/checks.h"

namespace houghscope {

struct MeasuredFeature {
    Curve placed; ///< Its nominal outline, in the part's pose.
    std::optional<Curve> detected;
    Gauged gauged;
    FeatureState state = FeatureState::Missing;
};

struct MeasuredPart {
    Location location;                     ///< With the pose that the calipers give.
    std::vector<MeasuredFeature> features; ///< As in the plan, unless the part is absent.

    std::vector<Curve> foundOutlines() const;
    /// The usual one of its edges, in levels.
    double contrast() const;
};

/// Locates the part, calibrates the gauge's light on its edges, and measures every feature, checked or not. The
/// calipers decide what is there: a feature that the detector missed is looked for in its place.
MeasuredPart measurePart(const Plan& plan, const Sighting& sighting, Gauge& gauge,
                         const std::optional<PartPose>& known = std::nullopt);

} // namespace houghscope
