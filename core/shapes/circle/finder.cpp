#include "core/shapes/circle/finder.h"

#include "core/shapes/circle/selection.h"
#include "core/shapes/circle/verdict.h"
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
    const bool findsShortArcs = m_edges.params().circles.score.value_or(1) < usualLeastScore;
    m_fit.run(m_edges.runtime(), m_edges.layout(), m_edges.edges(), m_edges.features(), votes(), findsShortArcs);
}

void CircleFinder::propose(Result& result, std::vector<Contender>& contenders)
{
    const gpu::CircleRange range = votes().range;
    result.resolved.circleSpace.radiusMin = result.params.circleSpace.radiusMin.value_or(range.smallest);
    result.resolved.circleSpace.radiusMax = result.params.circleSpace.radiusMax.value_or(range.largest);
    result.resolved.circles.score = result.params.circles.score.value_or(usualScore);
    selectCircles(m_fit.fits(m_edges.runtime()), result);
    for (const Circle& circle : result.circles)
        contenders.push_back({{circle}});
}

void CircleFinder::select(Result& result, std::span<Candidate> candidates)
{
    keepSurest(result, candidates, "max-circles", result.params.circles.maxCount);
    result.circles = standing<Circle>(candidates);
}

void CircleFinder::addDistributions(Distributions& distributions)
{
    start();
    std::vector<double> scores;
    for (const gpu::CircleFit& fit : m_fit.fits(m_edges.runtime()))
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
