#pragma once

#include "core/params.h"

#include <algorithm>
#include <bit>

namespace houghscope {

// The judge of lines, segments and arcs: the a contrario test of Desolneux, Moisan and Morel, as in LSD and ELSDc. A
// shape's significance is minusLogTail() less searchCost().

/// Eight bits and a pixel grid give no finer position, in pixels.
inline constexpr double finestOffset = 0.05;

/// How an outline agrees with the edges. Smoothing makes neighbours agree, so samples are correlationLength() apart.
struct Agreement {
    double samples = 0;
    double hits = 0;   ///< The samples with a well-placed, well-oriented edge.
    double chance = 0; ///< That a sample in the same surroundings would be a hit.
};

/// Minus the decimal logarithm of the chance of at least so many hits, by Hoeffding's bound on the binomial tail.
double minusLogTail(const Agreement& agreement);

/// The decimal logarithm of the number of distinguishable shapes with so many free parameters.
double searchCost(int parameters, Size frame);

/// Along an edge, in pixels. `spread` is the variance of the smoothing; see GradientResponse.
double correlationLength(double spread);
/// The same at full size. Edges given as input were not smoothed.
double correlationAlongEdges(const GradientParams& gradient);

/// The chance that an edge of random direction is within the angle of this sine of a normal, either way round.
double chanceOfDirection(double maxTurn);

/// The whole part of the binary logarithm, from 0 to below `count`. It sorts look-alikes into classes.
constexpr int doublings(double value, int count)
{
    const int exponent = static_cast<int>(std::bit_cast<std::uint64_t>(value) >> 52U) - 1023;
    return std::clamp(exponent, 0, count - 1);
}

/// What `significance` stands for.
double minSignificance(const Params& params);

} // namespace houghscope
