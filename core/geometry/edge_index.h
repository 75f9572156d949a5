#pragma once

#include "core/geometry/point_grid.h"
#include "core/stage_view.h"

#include <span>
#include <vector>

namespace houghscope {

std::vector<EdgePoint> pointsOf(std::span<const EdgeChain> chains);

/// Answers questions about the neighbours of edge pixels, which must outlive it.
class EdgeIndex {
public:
    EdgeIndex(std::span<const EdgePoint> points, Size size);

    /// Whether one lies within `tolerance` pixels of this edge and runs the same way, whichever side is brighter.
    bool hasEdgeAlong(const EdgePoint& edge, double tolerance) const;

    /// Links each to its nearest neighbour, and gives the runs of at least `minLength` pixels.
    std::vector<EdgeChain> chains(std::size_t minLength) const;

private:
    std::span<const EdgePoint> m_points;
    PointGrid m_grid;
};

} // namespace houghscope
