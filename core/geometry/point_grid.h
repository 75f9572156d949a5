#pragma once

#include "core/geometry.h"

#include <vector>

namespace houghscope {

/// Finds the points near a place without looking at all of them.
class PointGrid {
public:
    /// Points outside `size` are allowed, but slower to find.
    PointGrid(const std::vector<Point>& points, Size size);

    /// Calls `visit` with the index of every point within `tolerance` of `centre`, and of some just beyond.
    template <typename Visit>
    void forEachNear(Point centre, double tolerance, const Visit& visit) const
    {
        forEachInBox(centre, {tolerance, tolerance}, visit);
    }

    template <typename Visit>
    void forEachInBox(Point centre, Point halfSides, const Visit& visit) const
    {
        const int first = column(centre.x - halfSides.x);
        const int last = column(centre.x + halfSides.x);
        for (int y = row(centre.y - halfSides.y), bottom = row(centre.y + halfSides.y); y <= bottom; ++y) {
            for (int i = m_starts[y * m_cells.width + first]; i < m_starts[y * m_cells.width + last + 1]; ++i)
                visit(m_indices[i]);
        }
    }

private:
    int column(double x) const;
    int row(double y) const;

    double m_perPixel;
    Size m_cells;
    std::vector<int> m_starts;
    std::vector<std::size_t> m_indices;
};

} // namespace houghscope
