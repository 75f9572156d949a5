#include "core/shapes/circle/finder.h"

#include "core/formats/param_table.h"
#include "core/shapes/circle/selection.h"
#include "core/shapes/circle/stroke.h"
#include "core/shapes/limits.h"
#include "core/shapes/strokes.h"
#include "core/views/histogram.h"

#include <algorithm>

namespace houghscope {

const CircleVotes& CircleFinder::votes()
{
    return m_votes.run(edges().runtime(), edges().layout(), edges().edges(), edges().features(),
                       edges().params().circleSpace);
}

void CircleFinder::start()
{
    const bool findsShortArcs = leastScore(edges().params()) < usualLeastScore;
    m_fit.run(edges(), votes(), findsShortArcs, verifier());
}

Proposal CircleFinder::collect(Result& result)
{
    const gpu::CircleRange range = circleRange(result.frame.size, result.params.circleSpace);
    result.resolved.circleSpace.radiusMin = result.params.circleSpace.radiusMin.value_or(range.smallest);
    result.resolved.circleSpace.radiusMax = result.params.circleSpace.radiusMax.value_or(range.largest);
    result.resolved.circles.score = leastScore(result.params);
    if (wantsBestCandidate(result.params) && soughtKinds(result.params).count() == 1)
        result.resolved.significance = result.params.significance.value_or(paramSpec("significance").range.min);
    return [&result, found = fits()](std::vector<Contender>& contenders) {
        const Params& params = result.resolved;
        const std::vector<WeighedFit> weighed = weighFits(found, params, params.circles.clutter);
        const std::vector<double> strokes =
            wideStrokes(weighed, result.frame.size, params.strokeWidth.value_or(roundStrokeWidth));
        for (std::size_t i = 0; i < weighed.size(); ++i) {
            const auto [fit, significance] = weighed[i];
            const gpu::Conic& conic = fit->conic;
            const double shift = strokes[i] / 2;
            const Circle circle{{conic.x, conic.y}, conic.radius + shift, fit->score, fit->residual, fit->aError};
            Contender& contender =
                contenders.emplace_back(conicContender({circle, significance}, {circle.centre, circle.radius}, *fit));
            contender.reach += std::abs(shift);
            // A higher limit only filters, after the competition, so that no poorer fit takes a circle's place.
            if (circle.score < usualScore)
                requireAtLeast(contender, {"circle-score", "score", circle.score, leastScore(params)});
        }
    };
}

void CircleFinder::select(Result& result, std::span<Contender> candidates)
{
    const CircleSpaceParams& space = result.resolved.circleSpace;
    for (Candidate& candidate : candidates) {
        const auto& circle = std::get<Circle>(candidate.shape);
        requireAtLeast(candidate, {"radius-min", "radius", circle.radius, space.radiusMin.value_or(0)}, sizeSlack);
        requireAtMost(candidate, {"radius-max", "radius", circle.radius, space.radiusMax.value_or(0)}, sizeSlack);
        requireAtLeast(candidate, {"circle-score", "score", circle.score, leastScore(result.params)});
    }
    rejectNeighbours(candidates, result.params.circles, result.frame.size);
    keepSurest(result, candidates, "max-circles", result.params.circles.maxCount);
    result.circles = standing<Circle>(candidates);
}

void CircleFinder::addDistributions(Distributions& distributions)
{
    start();
    std::vector<double> scores;
    for (const gpu::ConicFit& fit : fits())
        scores.push_back(fit.score);
    distributions.circleScore = histogramOf(scores, 1, 32);
}

DevicePicture CircleFinder::votePicture(const StageView& view)
{
    CircleSpaceParams params = edges().params().circleSpace;
    if (view.isUndirected)
        params.method = CircleMethod::Classic;
    if (view.radius)
        return m_painter.oneRadius(edges(), *view.radius, votes().range.polarity, params.method);
    Runtime& runtime = edges().runtime();
    return m_painter.allRadii(runtime, edges().layout(),
                              m_votes.run(runtime, edges().layout(), edges().edges(), edges().features(), params));
}

} // namespace houghscope
