#pragma once

#include "core/shapes/competition.h"
#include "kernels/circle/shared.h"

#include <span>

namespace houghscope {

/// What the judge of circles adds to the a contrario test. `./dev fit` finds these; see docs/methods.md.
struct CircleWeights {
    /// The density of edges that is assumed even in clean surroundings, per pixel.
    double leastClutter = 0.045;
    /// How much of an oval's deviation from its mean circle counts as scatter.
    double ovalShare = 0.33;
    /// The search costs this multiple of searchCost(), times powers of the octaves searched and of the poor fits.
    double cost = 0.25;
    double octavePower = 0.67;
    double rivalPower = 0.2;
    /// A circle explains the edges within so many residuals.
    double reachPerResidual = 6;
};

/// Gives each fit its significance, in a fixed order. One side of a stroke becomes the stroke's middle. Fits that fail
/// the score or the radius range of `resolved` come rejected. `spread` is as in GradientResponse.
std::vector<Contender> judgeCircles(std::span<const gpu::CircleFit> fits, const Params& resolved, Size frame,
                                    double spread, const CircleWeights& weights = {});

/// Fitted radii scatter, so circles this far outside the radius range are kept.
inline constexpr double radiusSlack = 0.5;

} // namespace houghscope
