#pragma once

#include "core/shapes/competition.h"
#include "kernels/circle/shared.h"

#include <span>

namespace houghscope {

/// What the search for a circle costs: `cost` times powers of the figures of Rivals. `./dev fit` finds and validates
/// these.
struct CircleWeights {
    double cost = 3.17;
    double octavePower = 0.48;
    double excessPower = 0.39;
    double patchPower = 0.25;
};

/// Gives each fit its significance, surest first. One side of a stroke becomes the stroke's middle. Fits that fail
/// the score or the radius range of `resolved` come rejected. `spread` is as in GradientResponse.
std::vector<Contender> judgeCircles(std::span<const gpu::CircleFit> fits, const Params& resolved, Size frame,
                                    double spread, const CircleWeights& weights = {});

/// Fitted radii scatter, so circles this far outside the radius range are kept.
inline constexpr double radiusSlack = 0.5;

} // namespace houghscope
