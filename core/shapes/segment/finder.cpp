#include "core/shapes/segment/finder.h"

#include "core/evidence/coarse_level.h"
#include "core/evidence/limits.h"
#include "core/evidence/straight_judging.h"
#include "core/evidence/strokes.h"
#include "core/shapes/segment/selection.h"

#include <algorithm>

namespace houghscope {

double SegmentFinder::minLength()
{
    return m_edges.params().of<Segment>().length.value_or(automaticSegmentLength(m_edges.layout().size()));
}

int SegmentFinder::levelCount(Size size, const Params& params) const
{
    return coarseLevel(size, params) + 1;
}

void SegmentFinder::start(Stages& stages, int level)
{
    // Shorter pieces are mostly texture.
    constexpr double usualMinPiece = 8;
    const Params& params = m_edges.params();
    const double gap = params.of<Segment>().gap / (1 << level);
    const SegmentPieces& pieces =
        stages.trace.run(m_edges, level, static_cast<float>(std::min(minLength(), usualMinPiece)));
    // What a longer setting rules out is still listed, for its verdict.
    const double listedLength = std::min(minLength(), automaticSegmentLength(m_edges.layout().size()));
    stages.join.run(m_edges.runtime(), m_edges.edges(), m_edges.features(), pieces,
                    {static_cast<float>(gap), static_cast<float>(listedLength),
                     static_cast<float>(params.strokeWidth.value_or(straightStrokeWidth))});
}

void SegmentFinder::start()
{
    start(m_fine, 0);
    if (const int level = coarseLevel(m_edges.layout().size(), m_edges.params()); level > 0)
        start(m_coarse, level);
}

TracedSegments SegmentFinder::traced(Stages& stages)
{
    return {stages.join.segments(m_edges.runtime()), stages.join.pairs(m_edges.runtime()), stages.join.curvedCount()};
}

Proposer SegmentFinder::collect(Result& result)
{
    const double minimum = minLength();
    result.resolved.of<Segment>().length = minimum;
    const int level = coarseLevel(result.frame.size, result.params);
    return [&result, minimum, level, fine = traced(m_fine),
            coarse = level > 0 ? traced(m_coarse) : TracedSegments{}](std::vector<Proposal>& proposals) {
        const Size frame = result.frame.size;
        const double correlation = correlationAlongEdges(result.params.gradient);
        judgeSegments(fine, frame, correlation, minimum, proposals);
        if (level == 0)
            return;
        std::vector<Proposal> small;
        judgeSegments(coarse, {frame.width >> level, frame.height >> level}, correlation, minimum / (1 << level),
                      small);
        addCoarse(proposals, small, level, frame);
    };
}

void SegmentFinder::select(Result& result, std::span<Proposal> candidates)
{
    keepSurestInRanges(result, candidates, "max-segments", 0,
                       [](const Shape& shape) { return thetaOf(std::get<Segment>(shape)); });
    keepSurest(result, candidates, "max-segments", result.params.of<Segment>().maxCount);
}

} // namespace houghscope
