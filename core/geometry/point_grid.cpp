#include "core/geometry/point_grid.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace houghscope {

PointGrid::PointGrid(const std::vector<Point>& points, Size size)
    : m_perPixel(std::sqrt(static_cast<double>(points.size()) / static_cast<double>(size.area())))
    , m_cells{static_cast<int>(size.width * m_perPixel) + 1, static_cast<int>(size.height * m_perPixel) + 1}
    , m_starts(m_cells.area() + 1)
    , m_indices(points.size())
{
    const auto cellOf = [this](Point point) { return row(point.y) * m_cells.width + column(point.x); };
    for (const Point& point : points)
        ++m_starts[cellOf(point)];
    std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
    for (std::size_t i = points.size(); i-- > 0;)
        m_indices[--m_starts[cellOf(points[i])]] = i;
}

int PointGrid::column(double x) const
{
    return static_cast<int>(std::clamp(x * m_perPixel, 0.0, m_cells.width - 1.0));
}

int PointGrid::row(double y) const
{
    return static_cast<int>(std::clamp(y * m_perPixel, 0.0, m_cells.height - 1.0));
}

} // namespace houghscope
