#include "core/shapes/circle/finder.h"

#include "core/edges/histogram.h"
#include "core/evidence/limits.h"
#include "core/evidence/significance.h"
#include "core/evidence/strokes.h"
#include "core/param_table.h"
#include "core/shapes/circle/selection.h"
#include "core/shapes/circle/stroke.h"
#include "kernels/common/tolerances.h"

#include <algorithm>
#include <limits>

namespace houghscope {
namespace {

constexpr float roundness = 0.03F;
constexpr float minAxisRatio = 0.72F;

double minCircleSignificance(const Params& params)
{
    const bool takesAny = wantsBestCandidate(params) && params.find.count() == 1;
    return takesAny ? params.significance.value_or(paramSpec("significance").range.min) : minSignificance(params);
}

/// An oval's own deviation counts too.
double residualOf(const gpu::ConicFit& fit)
{
    return length({fit.residual, length({fit.conic.ovalX, fit.conic.ovalY}) / std::numbers::sqrt2});
}

} // namespace

const CircleVotes& CircleFinder::votes()
{
    return m_votes.run(edges().runtime(), edges().layout(), edges().edges(), edges().features(),
                       edges().params().of<Circle>().space);
}

void CircleFinder::start()
{
    const Params& params = edges().params();
    const CircleVotes& all = votes();
    // A low score asks for short arcs, which the usual limits would not let through.
    const float leniency = minScore(params) < usualScore ? MIN_LENIENCY : 1;
    const bool wantsBest = wantsBestCandidate(params);
    gpu::ConicModel model{.roundness = roundness,
                          .minAxisRatio = minAxisRatio,
                          .minSupport = leniency,
                          .minRadius = all.range.smallest,
                          .maxRadius = all.range.largest,
                          .polarity = all.range.polarity,
                          .maxStrokeWidth = widestStroke(params),
                          .minLogOdds = minRoughLogOdds(wantsBest ? Params() : params),
                          .minWindowLogOdds = minRoughLogOdds({}),
                          .listsAll = 0};
    m_memo.update(all.revision, leniency, model.maxStrokeWidth, model.minLogOdds, wantsBest, [&] {
        Runtime& runtime = edges().runtime();
        const Buffer& edgeCounts = edges().edges().counts;
        const bool isClassic = all.method == CircleMethod::Classic;
        // Dots of radius 2, packed as closely as they can be told apart, need a quarter of this. Rings find more.
        const std::size_t capacity = edges().listScale() * (all.cellCount / (isClassic ? 3 : 12) + 1024);
        runtime.enterStage("circle peaks");
        m_centres.reset(runtime, capacity);
        m_seeds.reset(runtime, capacity);
        runtime.launch({"circle/peaks.cl", "findCentres"}, all.tileCount, all.votes, all.planes, edgeCounts, all.range,
                       centreLimits, leniency, !isClassic, m_centres.capacity(), m_centres.buffer());
        findRadii(edges(), m_centres, model.minSupport, m_seeds);
        verifier().run(edges(), m_seeds, {}, model, "circle fit");

        // Following up every rough fit of a busy picture takes seconds, so that is the last resort.
        const gpu::CircleRange asked = circleRange(edges().layout().size(), params.of<Circle>().space);
        if (wantsBest && std::ranges::none_of(fits(), [&](const gpu::ConicFit& fit) {
                return fit.logOdds >= model.minLogOdds && fit.conic.radius >= asked.smallest &&
                       fit.conic.radius <= asked.largest;
            })) {
            model.minLogOdds = std::numeric_limits<float>::lowest();
            verifier().run(edges(), m_seeds, {}, model, "circle fit");
        }
    });
}

Proposer CircleFinder::collect(Result& result)
{
    const gpu::CircleRange range = circleRange(result.frame.size, result.params.of<Circle>().space);
    result.resolved.of<Circle>().space.radiusMin = result.params.of<Circle>().space.radiusMin.value_or(range.smallest);
    result.resolved.of<Circle>().space.radiusMax = result.params.of<Circle>().space.radiusMax.value_or(range.largest);
    result.resolved.of<Circle>().score = minScore(result.params);
    if (wantsBestCandidate(result.params))
        result.resolved.significance = minCircleSignificance(result.params);
    return [&result, found = fits()](std::vector<Proposal>& proposals) {
        const Params& params = result.resolved;
        const std::vector<WeighedFit> weighed =
            weighFits(found, params, params.of<Circle>().clutter, result.frame.size);
        const std::vector<double> strokes =
            wideStrokes(weighed, result.frame.size, params.strokeWidth.value_or(roundStrokeWidth));
        for (std::size_t i = 0; i < weighed.size(); ++i) {
            const auto& [fit, significance] = weighed[i];
            const gpu::Conic& conic = fit.conic;
            const double shift = strokes[i] / 2;
            const Circle circle{{conic.x, conic.y}, conic.radius + shift, fit.score, residualOf(fit), fit.aError};
            Proposal& proposal =
                proposals.emplace_back(conicProposal({circle, significance}, {circle.centre, circle.radius}, fit));
            proposal.tolerance += std::abs(shift);
            // A higher limit only filters, after the competition, so that no poorer fit takes a circle's place.
            if (circle.score < usualScore)
                requireAtLeast(proposal, {"circle-score", "score", circle.score, minScore(params)});
        }
    };
}

void CircleFinder::select(Result& result, std::span<Proposal> candidates)
{
    const CircleSpaceParams& space = result.resolved.of<Circle>().space;
    for (Candidate& candidate : candidates) {
        const auto& circle = std::get<Circle>(candidate.shape);
        requireAtLeast(candidate, {"radius-min", "radius", circle.radius, space.radiusMin.value_or(0)}, sizeSlack);
        requireAtMost(candidate, {"radius-max", "radius", circle.radius, space.radiusMax.value_or(0)}, sizeSlack);
        requireAtLeast(candidate, {"circle-score", "score", circle.score, minScore(result.params)});
    }
    rejectNeighbours(candidates, result.params.of<Circle>(), result.frame.size);
    keepSurest(result, candidates, "max-circles", result.params.of<Circle>().maxCount);
}

void CircleFinder::addDistributions(Distributions& distributions)
{
    start();
    std::vector<double> scores;
    Params params = edges().params();
    params.significance = minCircleSignificance(params);
    // What the verifier doubts would not appear at any score.
    for (const auto& [fit, significance] :
         weighFits(fits(), params, params.of<Circle>().clutter, edges().layout().size())) {
        if (significance >= minSignificance(params))
            scores.push_back(fit.score);
    }
    distributions.byKey["circle-score"] = histogramOf(scores, 1, 32);
}

DevicePicture CircleFinder::votePicture(const StageView& view)
{
    CircleSpaceParams params = edges().params().of<Circle>().space;
    if (view.isUndirected)
        params.method = CircleMethod::Classic;
    if (view.radius)
        return m_painter.oneRadius(edges(), *view.radius, votes().range.polarity, params.method);
    Runtime& runtime = edges().runtime();
    return m_painter.allRadii(runtime, edges().layout(),
                              m_votes.run(runtime, edges().layout(), edges().edges(), edges().features(), params));
}

} // namespace houghscope
