#include "core/segment_finder.h"

#include "core/selection/limits.h"
#include "core/selection/segments.h"
#include "core/stages/gradient_response.h"

#include <algorithm>

namespace houghscope {

void SegmentFinder::start()
{
    // Shorter pieces are mostly texture.
    constexpr double usualLeastPiece = 8;
    const SegmentParams& params = m_edges.params().segments;
    const double leastPiece = std::min(params.length.value_or(usualLeastPiece), usualLeastPiece);
    m_segments.run(m_edges.runtime(), m_edges.layout(), m_edges.edges(), m_edges.features(), params.gap,
                   static_cast<float>(leastPiece));
}

void SegmentFinder::collect(Result& result)
{
    Auto<double>& length = result.resolved.segments.length;
    // An edge that barely passes Canny needs about twice the automatic length.
    const double faintestStep = result.resolved.canny.high.value_or(0) / gradientResponse(result.params.gradient).step;
    const bool isWeighed = !length && result.params.gradient.source == EdgeSource::Canny;
    const double leastWeight = isWeighed ? 2 * automaticSegmentLength(result.frame.size) * faintestStep : 0;
    length = length.value_or(automaticSegmentLength(result.frame.size));
    result.segments =
        selectSegments(m_segments.joined(m_edges.runtime()), result.resolved, leastWeight, result.frame.size);
    limitSegments(result);
}

} // namespace houghscope
