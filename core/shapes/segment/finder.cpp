#include "core/shapes/segment/finder.h"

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

void SegmentFinder::start()
{
    // Shorter pieces are mostly texture. Longer gaps are bridged between pieces, where both sides vouch for the line.
    constexpr double usualMinPiece = 8;
    constexpr double longestTracedGap = 4;
    const Params& params = m_edges.params();
    const SegmentPieces& pieces = m_trace.run(m_edges.runtime(), m_edges.layout(), m_edges.edges(), m_edges.features(),
                                              static_cast<int>(std::min(params.of<Segment>().gap, longestTracedGap)),
                                              static_cast<float>(std::min(minLength(), usualMinPiece)));

    // What a longer setting rules out is still listed, for its verdict.
    const double listedLength = std::min(minLength(), automaticSegmentLength(m_edges.layout().size()));
    m_join.run(m_edges.runtime(), m_edges.layout(), m_edges.edges(), m_edges.features(), pieces,
               {static_cast<float>(params.of<Segment>().gap), static_cast<float>(listedLength),
                static_cast<float>(params.strokeWidth.value_or(straightStrokeWidth))});
}

Proposer SegmentFinder::collect(Result& result)
{
    const double minimum = minLength();
    result.resolved.of<Segment>().length = minimum;
    Runtime& runtime = m_edges.runtime();
    const TracedSegments found{m_join.segments(runtime), m_join.pairs(runtime), m_join.curvedCount()};
    return [&result, minimum, found](std::vector<Proposal>& proposals) {
        judgeSegments(found, result.frame.size, correlationAlongEdges(result.params.gradient), minimum, proposals);
    };
}

void SegmentFinder::select(Result& result, std::span<Proposal> candidates)
{
    keepSurestInRanges(result, candidates, "max-segments", 0,
                       [](const Shape& shape) { return thetaOf(std::get<Segment>(shape)); });
    keepSurest(result, candidates, "max-segments", result.params.of<Segment>().maxCount);
}

} // namespace houghscope
