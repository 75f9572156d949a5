#include "core/shapes/segment/finder.h"

#include "core/edges/gradient_response.h"
#include "core/shapes/limits.h"
#include "core/shapes/segment/selection.h"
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

    // An edge that barely passes Canny needs about twice the automatic length.
    const bool isWeighed = !params.segments.length && pieces.hasPolarity;
    const double strengthFactor = isWeighed ? 2 * leastLength() / gradientResponse(params.gradient).step : 0;
    m_join.run(m_edges.runtime(), pieces, m_edges.thresholds(),
               {static_cast<float>(params.segments.gap), static_cast<float>(leastLength()),
                static_cast<float>(strengthFactor),
                static_cast<float>(params.strokeWidth.value_or(straightStrokeWidth))});
}

void SegmentFinder::propose(Result& result, std::vector<Contender>& contenders)
{
    result.resolved.segments.length = leastLength();
    for (const Segment& segment : selectSegments(m_join.segments(m_edges.runtime()), m_join.pairs(m_edges.runtime())))
        contenders.push_back({{segment}});
}

void SegmentFinder::select(Result& result, std::span<Candidate> candidates)
{
    keepSurestInRanges(result, candidates, "max-segments", 0,
                       [](const Shape& shape) { return thetaOf(std::get<Segment>(shape)); });
    keepSurest(result, candidates, "max-segments", result.params.segments.maxCount);
    result.segments = standing<Segment>(candidates);
}

} // namespace houghscope
