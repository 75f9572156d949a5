#include "core/selection/circle_verdict.h"

#include <algorithm>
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

/// Classes are equal steps of the logarithm.
int classOf(double value, double perDoubling, int count)
{
    return std::min(static_cast<int>(perDoubling * std::log2(std::max(value, 1.0))), count - 1);
}

} // namespace

double quality(const gpu::CircleFit& fit)
{
    const gpu::Evidence& evidence = fit.evidence;
    const double oval = std::hypot(fit.outline.ovalX, fit.outline.ovalY) / fit.outline.radius;
    return (evidence.covered + evidence.linked) / 2.0 - 1.5 * evidence.turn - 0.3 * oval;
}

CircleJudge::CircleJudge(const std::vector<gpu::CircleFit>& fits, const Params& params)
    : m_leastScore(params.circles.score.value_or(usualScore))
    , m_allowsForChance(!params.circles.score || !params.circleSpace.radiusMin)
{
    for (const gpu::CircleFit& fit : fits) {
        if (quality(fit) < failedQuality)
            ++m_failures.at(classOf(fit.outline.radius, 1, sizeClasses))
                  .at(classOf(fit.evidence.contrast, 4, contrastClasses));
    }
    for (auto& counts : m_failures)
        std::partial_sum(counts.rbegin(), counts.rend(), counts.rbegin());
}

int CircleJudge::rivalsOf(const gpu::CircleFit& fit) const
{
    const int size = classOf(fit.outline.radius, 1, sizeClasses);
    const int contrast = classOf(rivalContrast * fit.evidence.contrast, 4, contrastClasses);
    return m_failures.at(size).at(contrast);
}

bool CircleJudge::accepts(const gpu::CircleFit& fit) const
{
    if (fit.evidence.covered < m_leastScore || fit.evidence.straight > maxStraight)
        return false;
    const double chance = std::min(1.0, chanceRadius * std::log(3.0 + rivalsOf(fit)) / fit.outline.radius);
    const double base = baseQuality - std::max(0.0, usualScore - m_leastScore);
    return quality(fit) >= std::lerp(base, topQuality, m_allowsForChance ? chance * chance : 0);
}

} // namespace houghscope
