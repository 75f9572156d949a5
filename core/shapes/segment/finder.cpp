#include "core/shapes/segment/finder.h"

#include "core/shapes/limits.h"
#include "core/shapes/segment/selection.h"
#include "core/shapes/straight_judging.h"
#include "core/shapes/strokes.h"

#include <algorithm>

namespace houghscope {

double SegmentFinder::leastLength()
{
    return m_edges.params().segments.length.value_or(automaticSegmentLength(m_edges.layout().size()));
}

void SegmentFinder::start()
{
    // Shorter pieces are mostly texture. Longer gaps are bridged between pieces, where both sides vouch for the line.
    constexpr double usualLeastPiece = 8;
    constexpr double longestTracedGap = 4;
    const Params& params = m_edges.params();
    const SegmentPieces& pieces = m_trace.run(m_edges.runtime(), m_edges.layout(), m_edges.edges(), m_edges.features(),
                                              static_cast<int>(std::min(params.segments.gap, longestTracedGap)),
                                              static_cast<float>(std::min(leastLength(), usualLeastPiece)));

    // What a longer setting rules out is still listed, for its verdict.
    const double listedLength = std::min(leastLength(), automaticSegmentLength(m_edges.layout().size()));
    m_join.run(m_edges.runtime(), m_edges.layout(), m_edges.edges(), m_edges.features(), pieces,
               {static_cast<float>(params.segments.gap), static_cast<float>(listedLength),
                static_cast<float>(params.strokeWidth.value_or(straightStrokeWidth))});
}

Proposal SegmentFinder::collect(Result& result)
{
    const double least = leastLength();
    result.resolved.segments.length = least;
    Runtime& runtime = m_edges.runtime();
    const TracedSegments found{m_join.segments(runtime), m_join.pairs(runtime), m_join.curvedCount()};
    return [&result, least, found](std::vector<Contender>& contenders) {
        judgeSegments(found, result.frame.size, correlationAlongEdges(result.params.gradient), least, contenders);
    };
}

void SegmentFinder::select(Result& result, std::span<Contender> candidates)
{
    keepSurestInRanges(result, candidates, "max-segments", 0,
                       [](const Shape& shape) { return thetaOf(std::get<Segment>(shape)); });
    keepSurest(result, candidates, "max-segments", result.params.segments.maxCount);
    result.segments = standing<Segment>(candidates);
}

} // namespace houghscope
