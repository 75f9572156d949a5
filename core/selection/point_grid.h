#pragma once

#include "core/geometry.h"

#include <vector>

namespace houghscope {

/// Finds the points near a place without looking at all of them.
class PointGrid {
public:
    /// Points outside `size` are allowed, but slower to find.
    PointGrid(const std::vector<Point>& points, Size size);

    /// Calls `visit` with the index of every point in the box between two corners, and of some just outside it.
    template <typename Visit>
    void forEachIn(Point low, Point high, const Visit& visit) const
    {
        const int first = column(low.x);
        const int last = column(high.x);
        for (int y = row(low.y), bottom = row(high.y); y <= bottom; ++y) {
            for (int i = m_starts[y * m_cells.width + first]; i < m_starts[y * m_cells.width + last + 1]; ++i)
                visit(m_indices[i]);
        }
    }

    template <typename Visit>
    void forEachNear(Point centre, double reach, const Visit& visit) const
    {
        forEachIn({centre.x - reach, centre.y - reach}, {centre.x + reach, centre.y + reach}, visit);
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
