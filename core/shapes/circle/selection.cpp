#include "core/shapes/circle/selection.h"

#include "core/geometry/point_grid.h"
#include "core/geometry/point_math.h"
#include "core/shapes/circle/verdict.h"
#include "core/shapes/strokes.h"

#include <algorithm>
#include <tuple>

namespace houghscope {
namespace {

// As shares of the larger radius.
constexpr double repeatReach = 0.3;
constexpr double haloReach = 0.08;
constexpr double nestedReach = 0.2;
// A fit of this quality is a circle of its own, whatever it runs along.
constexpr double soundQuality = 0.7;
constexpr double clearLead = 0.15;
constexpr double haloContrast = 0.5;
// A circle displaces a stronger one only if it has this share of its score.
constexpr double comparableScore = 0.75;

struct CircleCandidate {
    Circle circle;
    double quality = 0;
    int polarity = 0;
    double contrast = 0;
    /// How much farther apart than they are the sides of a stroke may seem, through wobble or a coarse last level.
    double slack = 0;
    bool isDropped = false;
    bool isStroke = false;
};

CircleCandidate candidateFrom(const gpu::CircleFit& fit)
{
    const gpu::Outline& outline = fit.outline;
    return {{{outline.x, outline.y}, outline.radius, fit.evidence.covered, fit.residual, fit.radiusError},
            quality(fit),
            fit.polarity,
            fit.evidence.contrast,
            fit.evidence.roughness * outline.radius + ((1 << fit.level) - 1.0)};
}

/// Calls `meet` for each candidate still standing and each later one whose centre is within reach(candidate).
template <typename Reach, typename Meet>
void suppressNear(std::vector<CircleCandidate>& candidates, Size size, const Reach& reach, const Meet& meet)
{
    std::vector<Point> centres(candidates.size());
    std::ranges::transform(candidates, centres.begin(), [](const CircleCandidate& c) { return c.circle.centre; });
    const PointGrid grid(centres, size);
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        if (candidates[i].isDropped)
            continue;
        const double limit = reach(candidates[i].circle);
        grid.forEachNear(centres[i], limit, [&](std::size_t j) {
            if (j > i && !candidates[j].isDropped && length(centres[j] - centres[i]) < limit)
                meet(candidates[i], candidates[j]);
        });
    }
    std::erase_if(candidates, [](const CircleCandidate& candidate) { return candidate.isDropped; });
}

/// Outlines that are much alike and touch or cross are one outline found twice.
void suppressDuplicate(const CircleCandidate& strong, CircleCandidate& weak)
{
    const double apart = length(strong.circle.centre - weak.circle.centre);
    const double wider = std::abs(strong.circle.radius - weak.circle.radius);
    const double gap = 1 + strong.circle.residual + weak.circle.residual + std::max(strong.slack, weak.slack);
    const bool mayBeStroke = strong.polarity * weak.polarity < 0 && apart < wider / 2;
    weak.isDropped = !mayBeStroke && apart + wider < repeatReach * strong.circle.radius + 1 && wider - apart < gap;
}

/// A poor outline that crosses or touches a much better one of like size is made of that one's edge and its shadow, or
/// hops between concentric rings.
void suppressOverlap(const CircleCandidate& strong, CircleCandidate& weak)
{
    const double apart = length(strong.circle.centre - weak.circle.centre);
    const double wider = std::abs(strong.circle.radius - weak.circle.radius);
    weak.isDropped = weak.quality < std::min(soundQuality, strong.quality - clearLead) && wider < 2 * apart &&
                     wider < 0.4 * strong.circle.radius;
}

/// A faint outline just beside a bold one is its bevel or its halo.
void suppressHalo(const CircleCandidate& strong, CircleCandidate& weak)
{
    weak.isDropped = weak.contrast < haloContrast * strong.contrast &&
                     std::abs(strong.circle.radius - weak.circle.radius) < haloReach * strong.circle.radius;
}

void joinStroke(CircleCandidate& strong, CircleCandidate& weak, double width)
{
    Circle& circle = strong.circle;
    const Circle& other = weak.circle;
    if (std::abs(circle.radius - other.radius) > width + strokeSpread + std::min(strong.slack + weak.slack, width) ||
        strong.polarity * weak.polarity >= 0)
        return;
    weak.isDropped = true;
    if (strong.isStroke || other.score < comparableScore * circle.score)
        return;
    strong.isStroke = true;
    circle = {0.5 * (circle.centre + other.centre), (circle.radius + other.radius) / 2,
              std::max(circle.score, other.score), (circle.residual + other.residual) / 2,
              std::hypot(circle.radiusError, other.radiusError) / 2};
}

template <typename Strength>
void sortBy(std::vector<CircleCandidate>& candidates, const Strength& strength)
{
    std::ranges::sort(candidates, {}, [&](const CircleCandidate& c) {
        return std::tuple(-strength(c), -c.quality, -c.circle.radius, c.circle.centre.y, c.circle.centre.x, c.polarity,
                          c.circle.residual, c.circle.radiusError, c.circle.score, c.slack);
    });
}

void keepOneOfNested(std::vector<CircleCandidate>& candidates, Size size, Nested nested)
{
    sortBy(candidates, [](const CircleCandidate& c) { return c.circle.radius; });
    suppressNear(
        candidates, size, [](const Circle& outer) { return nestedReach * outer.radius + 1; },
        [nested](CircleCandidate& outer, CircleCandidate& inner) {
            if (outer.isDropped)
                return;
            const bool outerWins = nested == Nested::Outer ? outer.circle.score >= comparableScore * inner.circle.score
                                                           : outer.circle.score >= inner.circle.score;
            (outerWins ? inner : outer).isDropped = true;
        });
}

} // namespace

void selectCircles(std::span<const gpu::CircleFit> fits, Result& result)
{
    const CircleParams& params = result.params.circles;
    const Size size = result.frame.size;
    const CircleJudge judge(fits, result.params);
    std::vector<CircleCandidate> candidates;
    for (const gpu::CircleFit& fit : fits) {
        if (judge.accepts(fit))
            candidates.push_back(candidateFrom(fit));
    }

    sortBy(candidates, [](const CircleCandidate& c) { return c.quality; });
    suppressNear(
        candidates, size, [](const Circle& circle) { return repeatReach * circle.radius + 1; }, suppressDuplicate);
    suppressNear(candidates, size, [](const Circle& circle) { return circle.radius / 2; }, suppressOverlap);
    const double strokeWidth = result.params.strokeWidth.value_or(roundStrokeWidth);
    suppressNear(
        candidates, size, [&](const Circle& circle) { return strokeWidth > 0 ? strokeWidth / 2 + circle.residual : 0; },
        [&](CircleCandidate& strong, CircleCandidate& weak) { joinStroke(strong, weak, strokeWidth); });

    suppressNear(candidates, size, [](const Circle& circle) { return haloReach * circle.radius; }, suppressHalo);

    const CircleSpaceParams& space = result.resolved.circleSpace;
    std::erase_if(candidates, [&](const CircleCandidate& c) {
        return c.circle.radius < space.radiusMin.value_or(0) - radiusSlack ||
               c.circle.radius > space.radiusMax.value_or(0) + radiusSlack;
    });
    if (params.nested != Nested::All)
        keepOneOfNested(candidates, size, params.nested);
    sortBy(candidates, [](const CircleCandidate& c) { return c.circle.score; });
    if (params.distance > 0)
        suppressNear(
            candidates, size, [&](const Circle&) { return params.distance; },
            [](const CircleCandidate&, CircleCandidate& weak) { weak.isDropped = true; });

    for (const CircleCandidate& candidate : candidates)
        result.circles.push_back(candidate.circle);
}

} // namespace houghscope
