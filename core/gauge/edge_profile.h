#pragma once

#include "core/gauge/calipers.h"

namespace houghscope {

/// The levels across a stretch of edge, from dark to bright. Its pixels lie at all distances from the edge, so they
/// sample it far more finely than one caliper does.
struct EdgeProfile {
    struct Bin {
        double offset = 0; ///< In pixels from the calipers' edge, towards the bright side.
        double level = 0;
        double count = 0;
    };

    std::size_t first = 0; ///< Its calipers, up to but not including `last`.
    std::size_t last = 0;
    std::vector<Bin> bins;
    double dark = 0;
    double bright = 0;
    double blur = 0; ///< As the calipers had it.
    bool isWhite = false;
    bool isDrawn = false; ///< Its dark side has no noise at all, so its white may be just white.

    /// A pixel's own width and the calipers' interpolation make a blur of 0.5.
    bool hasLensBlur() const { return blur > 0.6; }
};

/// Of up to four stretches of the outline, since a shadow lies on one side only. A stroke has none.
std::vector<EdgeProfile> profilesOf(const LightPicture& picture, std::span<const Caliper> calipers,
                                    const CaliperReadings& readings);

/// A symmetric step, fitted to a profile in light. Lengths are in pixels, towards the bright side.
struct StepFit {
    double shift = 0; ///< Of its middle. Where white has clipped the step, it is that of the whole step.
    double shiftError = 0;
    bool isClipped = false;
    double misfit = 0; ///< The mean square of the profile about it, as a share of the contrast.
};

std::optional<StepFit> fitStep(const EdgeProfile& profile, double gamma);

/// The power of the light that the levels are, which is one over the gamma.
struct PowerEstimate {
    double power = 1;
    double variance = 0;
    double misfit = 0; ///< The sum of squares that is left, in shares of the contrast in levels.
};

/// From the profile's skew in the light of `gamma`, to first order. A shadow on either side is allowed for.
std::optional<PowerEstimate> estimatePower(const EdgeProfile& profile, double gamma);

} // namespace houghscope
