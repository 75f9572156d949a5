#include "core/shapes/circle/finder.h"

#include "core/formats/param_table.h"
#include "core/shapes/circle/judge.h"
#include "core/shapes/circle/selection.h"
#include "core/shapes/limits.h"
#include "core/views/histogram.h"

#include <algorithm>
#include <iterator>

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

void CircleFinder::propose(Result& result, std::vector<Contender>& contenders)
{
    const gpu::CircleRange range = votes().range;
    result.resolved.circleSpace.radiusMin = result.params.circleSpace.radiusMin.value_or(range.smallest);
    result.resolved.circleSpace.radiusMax = result.params.circleSpace.radiusMax.value_or(range.largest);
    result.resolved.circles.score = leastScore(result.params);
    if (wantsBestCandidate(result.params) && soughtKinds(result.params).count() == 1)
        result.resolved.significance = result.params.significance.value_or(paramSpec("significance").range.min);
    std::ranges::move(judgeCircles(fits(), result.resolved, result.frame.size, m_edges.features().spread),
                      std::back_inserter(contenders));
}

void CircleFinder::select(Result& result, std::span<Candidate> candidates)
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
    Runtime& runtime = m_edges.runtime();
    const Layout& layout = m_edges.layout();
    const std::size_t bytes = layout.size().area() * sizeof(cl_int);
    const CircleVotes& all = votes();
    if (!view.radius) {
        runtime.reserve(m_picture, bytes);
        runtime.launch({"circle/views.cl", "flattenVotes"}, runtime.tileCount(layout.size()), all.votes, all.planes,
                       layout.levelCount(), centreLimits, layout.size(), m_picture);
        return {m_picture, packed(layout.size()), gpu::PaintVotes};
    }
    runtime.reserveZeroed(m_picture, bytes);
    runtime.launch({"circle/views.cl", "voteOneRadius"}, runtime.listTeams(Team::Tile), m_edges.edges().points,
                   m_edges.edges().counts, m_edges.features().values, layout.full(),
                   static_cast<float>(std::clamp(*view.radius, 1.0, 1e5)), all.range.polarity,
                   m_edges.params().circleSpace.method == CircleMethod::Classic, m_picture);
    return {m_picture, packed(layout.size()), gpu::PaintVotes};
}

} // namespace houghscope
