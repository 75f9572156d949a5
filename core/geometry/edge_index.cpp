#include "core/geometry/edge_index.h"

#include "core/curve.h"

#include <algorithm>
#include <optional>

namespace houghscope {
namespace {

std::vector<Point> positionsOf(std::span<const EdgePoint> points)
{
    std::vector<Point> positions(points.size());
    std::ranges::transform(points, positions.begin(), &EdgePoint::position);
    return positions;
}

} // namespace

EdgePoint projected(const EdgePoint& edge, const Homography& map)
{
    if (edge.normal == Point())
        return {map(edge.position), {}, edge.height};
    const Point along = normalized(map.step(edge.position, perpendicular(edge.normal)));
    return {map(edge.position), -1 * perpendicular(along), edge.height};
}

std::vector<EdgePoint> pointsOf(std::span<const EdgeChain> chains)
{
    std::vector<EdgePoint> points;
    for (const EdgeChain& chain : chains)
        points.insert(points.end(), chain.begin(), chain.end());
    return points;
}

EdgeIndex::EdgeIndex(std::span<const EdgePoint> points, Size size)
    : m_points(points)
    , m_grid(positionsOf(points), size)
{
}

bool EdgeIndex::hasEdgeAlong(const EdgePoint& edge, double tolerance) const
{
    constexpr double maxTurn = 0.7;
    bool isFound = false;
    m_grid.forEachNear(edge.position, tolerance, [&](std::size_t i) {
        isFound = isFound || (length(m_points[i].position - edge.position) <= tolerance &&
                              std::abs(cross(m_points[i].normal, edge.normal)) <= maxTurn);
    });
    return isFound;
}

std::vector<EdgeChain> EdgeIndex::chains(std::size_t minLength) const
{
    // Bridges one missing pixel, as at a junction.
    constexpr double maxStep = 2.5;
    std::vector<bool> isTaken(m_points.size());
    const auto takeNearest = [&](Point from) {
        std::optional<std::size_t> nearest;
        double shortest = maxStep;
        m_grid.forEachNear(from, maxStep, [&](std::size_t i) {
            if (const double step = length(m_points[i].position - from); !isTaken[i] && step < shortest) {
                shortest = step;
                nearest = i;
            }
        });
        if (nearest)
            isTaken[*nearest] = true;
        return nearest;
    };

    std::vector<EdgeChain> chains;
    for (std::size_t first = 0; first < m_points.size(); ++first) {
        if (isTaken[first])
            continue;
        isTaken[first] = true;
        EdgeChain chain{m_points[first]};
        for (int end = 0; end < 2; ++end) {
            std::ranges::reverse(chain);
            while (const std::optional<std::size_t> next = takeNearest(chain.back().position))
                chain.push_back(m_points[*next]);
        }
        if (chain.size() >= minLength)
            chains.push_back(std::move(chain));
    }
    return chains;
}

} // namespace houghscope
