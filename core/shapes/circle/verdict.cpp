#include "core/shapes/circle/verdict.h"

#include "core/geometry/point_math.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace houghscope {
namespace {

// The quality that a large circle needs at the usual score, and the most that is ever asked.
constexpr double baseQuality = 0.37;
constexpr double topQuality = 0.97;
// A fit under this quality counts as failed, and is a rival of those with up to twice its contrast.
constexpr double failedQuality = 0.75;
constexpr double rivalContrast = 0.5;
// The top quality is asked up to this radius, in pixels, times the logarithm of the number of rivals.
constexpr double chanceRadius = 1.65;
// A polygon's outline is straight nearly everywhere.
constexpr double maxStraight = 0.55;

/// The whole part of the binary logarithm, below `count`. Thousands of fits pass here, and calls into the maths library
/// can cost ten times as much after a driver has used wide vectors.
int doublings(double value, int count)
{
    return std::min(static_cast<int>(std::bit_width(static_cast<std::uint64_t>(std::clamp(value, 1.0, 1e18)))) - 1,
                    count - 1);
}

int quarterDoublings(double value, int count)
{
    return doublings(value * value * value * value, count);
}

} // namespace

double quality(const gpu::CircleFit& fit)
{
    const gpu::Evidence& evidence = fit.evidence;
    const double oval = length({fit.outline.ovalX, fit.outline.ovalY}) / fit.outline.radius;
    return (evidence.covered + evidence.linked) / 2.0 - 1.5 * evidence.turn - 0.3 * oval;
}

CircleJudge::CircleJudge(std::span<const gpu::CircleFit> fits, const Params& params)
    : m_leastScore(params.circles.score.value_or(usualScore))
    , m_allowsForChance(!params.circles.score || !params.circleSpace.radiusMin)
{
    // The failed fits of each size with at least each contrast.
    std::array<std::array<int, contrastClasses>, sizeClasses> failures{};
    for (const gpu::CircleFit& fit : fits) {
        if (quality(fit) < failedQuality)
            ++failures.at(doublings(fit.outline.radius, sizeClasses))
                  .at(quarterDoublings(fit.evidence.contrast, contrastClasses));
    }
    for (auto& counts : failures)
        std::partial_sum(counts.rbegin(), counts.rend(), counts.rbegin());
    for (std::size_t size = 0; size < failures.size(); ++size)
        std::ranges::transform(failures.at(size), m_chanceRadii.at(size).begin(),
                               [](int rivals) { return chanceRadius * std::log(3.0 + rivals); });
}

double CircleJudge::chanceRadiusOf(const gpu::CircleFit& fit) const
{
    const int size = doublings(fit.outline.radius, sizeClasses);
    const int contrast = quarterDoublings(rivalContrast * fit.evidence.contrast, contrastClasses);
    return m_chanceRadii.at(size).at(contrast);
}

bool CircleJudge::accepts(const gpu::CircleFit& fit) const
{
    if (fit.evidence.covered < m_leastScore || fit.evidence.straight > maxStraight)
        return false;
    const double chance = std::min(1.0, chanceRadiusOf(fit) / fit.outline.radius);
    const double base = baseQuality - std::max(0.0, usualScore - m_leastScore);
    return quality(fit) >= std::lerp(base, topQuality, m_allowsForChance ? chance * chance : 0);
}

} // namespace houghscope
