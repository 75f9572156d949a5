#include "core/shapes/support.h"

#include "core/shapes/kind.h"

#include <algorithm>
#include <iterator>

namespace houghscope {

std::vector<EdgePoint> supportOf(const Shape& shape, std::span<const EdgePoint> edges, const Params& params)
{
    constexpr double leastReach = 1.5;
    const Kind& kind = kindOf(shape);
    const double reach =
        std::max({leastReach, params.strokeWidth.value_or(kind.strokeWidth) / 2 + 0.5, 2 * kind.roughness(shape)});
    std::vector<EdgePoint> support;
    std::ranges::copy_if(edges, std::back_inserter(support), [&](const EdgePoint& edge) {
        const Proximity near = kind.proximity(shape, edge.position);
        return near.distance <= reach && std::abs(cross(edge.normal, near.normal)) <= kind.maxTurn;
    });
    return support;
}

std::vector<Segment> supportedSpans(const Segment& outline, std::span<const EdgePoint> support)
{
    constexpr double longestGap = 8;
    constexpr double shortestSpan = 6;
    const Point direction = normalized(outline.to - outline.from);
    std::vector<double> positions(support.size());
    std::ranges::transform(support, positions.begin(),
                           [&](const EdgePoint& edge) { return dot(edge.position - outline.from, direction); });
    std::ranges::sort(positions);

    std::vector<Segment> spans;
    for (std::size_t first = 0, last = 0; last < positions.size(); ++last) {
        if (last + 1 < positions.size() && positions[last + 1] - positions[last] <= longestGap)
            continue;
        if (positions[last] - positions[first] >= shortestSpan)
            spans.push_back({outline.from + positions[first] * direction, outline.from + positions[last] * direction});
        first = last + 1;
    }
    return spans;
}

} // namespace houghscope
