#include "core/shapes/circle/finder.h"

#include "core/formats/param_table.h"
#include "core/shapes/circle/judge.h"
#include "core/shapes/circle/selection.h"
#include "core/shapes/limits.h"
#include "core/views/histogram.h"

#include <algorithm>

namespace houghscope {

const CircleVotes& CircleFinder::votes()
{
    return m_votes.run(m_edges.runtime(), m_edges.layout(), m_edges.edges(), m_edges.features(),
                       m_edges.params().circleSpace);
}

void CircleFinder::start()
{
    const bool findsShortArcs = leastScore(m_edges.params()) < usualLeastScore;
    m_fit.run(m_edges.runtime(), m_edges.layout(), m_edges.edges(), m_edges.features(), votes(), findsShortArcs);
}

Proposal CircleFinder::collect(Result& result)
{
    const gpu::CircleRange range = votes().range;
    result.resolved.circleSpace.radiusMin = result.params.circleSpace.radiusMin.value_or(range.smallest);
    result.resolved.circleSpace.radiusMax = result.params.circleSpace.radiusMax.value_or(range.largest);
    result.resolved.circles.score = leastScore(result.params);
    if (wantsBestCandidate(result.params) && soughtKinds(result.params).count() == 1)
        result.resolved.significance = result.params.significance.value_or(paramSpec("significance").range.min);
    return [&result, found = fits(), spread = m_edges.features().spread](std::vector<Contender>& contenders) {
        contenders = judgeCircles(found, result.resolved, result.frame.size, spread);
    };
}

void CircleFinder::select(Result& result, std::span<Contender> candidates)
{
    rejectNeighbours(candidates, result.params.circles, result.frame.size);
    keepSurest(result, candidates, "max-circles", result.params.circles.maxCount);
    result.circles = standing<Circle>(candidates);
}

void CircleFinder::addDistributions(Distributions& distributions)
{
    start();
    std::vector<double> scores;
    for (const gpu::CircleFit& fit : fits())
        scores.push_back(fit.evidence.covered);
    distributions.circleScore = histogramOf(scores, 1, 32);
}

DevicePicture CircleFinder::votePicture(const StageView& view)
{
    CircleSpaceParams params = m_edges.params().circleSpace;
    if (view.isUndirected)
        params.method = CircleMethod::Classic;
    if (view.radius)
        return m_painter.oneRadius(m_edges, *view.radius, votes().range.polarity, params.method);
    Runtime& runtime = m_edges.runtime();
    return m_painter.allRadii(runtime, m_edges.layout(),
                              m_votes.run(runtime, m_edges.layout(), m_edges.edges(), m_edges.features(), params));
}

} // namespace houghscope
