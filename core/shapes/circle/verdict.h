#pragma once

#include "core/params.h"
#include "kernels/circle/shared.h"

#include <array>
#include <span>
#include <vector>

namespace houghscope {

/// The score that `auto` stands for.
inline constexpr double usualScore = 0.5;
/// Fitted radii scatter, so circles this far outside the radius range are kept.
inline constexpr double radiusSlack = 0.5;

/// How much a fit looks like a circle, up to 1: unbroken, smooth and round.
double quality(const gpu::CircleFit& fit);

/// Decides which of a picture's fits are circles.
///
/// Every speck is round once it is blurred, and texture holds thousands of them. So a small circle must be the better,
/// the more failed fits of its size and contrast the same picture has.
class CircleJudge {
public:
    /// Whoever sets both the score and the smallest radius has said what a speck is, and the allowance is not made.
    CircleJudge(std::span<const gpu::CircleFit> fits, const Params& params);

    bool accepts(const gpu::CircleFit& fit) const;

private:
    static constexpr int sizeClasses = 8;
    static constexpr int contrastClasses = 32;

    double chanceRadiusOf(const gpu::CircleFit& fit) const;

    double m_leastScore;
    bool m_allowsForChance;
    /// By size and contrast, the radius up to which a circle must be of the top quality.
    std::array<std::array<double, contrastClasses>, sizeClasses> m_chanceRadii{};
};

} // namespace houghscope
