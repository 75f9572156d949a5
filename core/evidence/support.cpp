#include "core/evidence/support.h"

#include "core/geometry/edge_index.h"
#include "core/kind.h"
#include "kernels/common/tolerances.h"

#include <algorithm>
#include <iterator>

namespace houghscope {

double supportTolerance(const Shape& shape, const Params& params)
{
    const Kind& kind = kindOf(shape);
    return std::max(
        {double{WIDE_TOLERANCE}, params.strokeWidth.value_or(kind.strokeWidth) / 2 + 0.5, 2 * kind.roughness(shape)});
}

std::vector<EdgePoint> supportOf(const Shape& shape, std::span<const EdgePoint> edges, const Params& params)
{
    const Kind& kind = kindOf(shape);
    const double tolerance = supportTolerance(shape, params);
    std::vector<EdgePoint> support;
    std::ranges::copy_if(edges, std::back_inserter(support), [&](const EdgePoint& edge) {
        const Proximity near = kind.proximity(shape, edge.position);
        return near.distance <= tolerance && std::abs(cross(edge.normal, near.normal)) <= kind.maxTurn;
    });
    return support;
}

std::vector<EdgePoint> supportOf(std::span<const EdgeChain> outline, std::span<const EdgePoint> edges, Size frame)
{
    const std::vector<EdgePoint> points = pointsOf(outline);
    const EdgeIndex index(points, frame);
    std::vector<EdgePoint> support;
    std::ranges::copy_if(edges, std::back_inserter(support),
                         [&](const EdgePoint& edge) { return index.hasEdgeAlong(edge, sameOutline); });
    return support;
}

} // namespace houghscope
