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

void SegmentFinder::collect(Result& result)
{
    result.resolved.segments.length = leastLength();
    result.segments = selectSegments(m_join.segments(m_edges.runtime()), m_join.pairs(m_edges.runtime()));
    if (const std::vector<AngleRange>& ranges = result.params.angles; !ranges.empty()) {
        std::erase_if(result.segments, [&](const Segment& segment) {
            return std::ranges::none_of(ranges,
                                        [&](const AngleRange& range) { return covers(range, thetaOf(segment)); });
        });
    }
    report(result, result.segments, result.params.segments.maxCount);
}

} // namespace houghscope
