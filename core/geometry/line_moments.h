#pragma once

#include "core/geometry.h"

namespace houghscope {

/// Sums over straight pieces of edge, from which their best common line follows.
class LineMoments {
public:
    void add(Point from, Point to, double weight)
    {
        const Point middle = 0.5 * (from + to);
        const Point span = to - from;
        m_weight += weight;
        m_sum = m_sum + weight * middle;
        m_difference += weight * (middle.x * middle.x - middle.y * middle.y + (span.x * span.x - span.y * span.y) / 12);
        m_product += weight * (middle.x * middle.y + span.x * span.y / 12);
    }

    Point centre() const { return 1 / m_weight * m_sum; }

    /// A unit vector along the line, the way that `hint` points.
    Point direction(Point hint) const
    {
        const Point mean = centre();
        const Point doubled{m_difference / m_weight - mean.x * mean.x + mean.y * mean.y,
                            2 * (m_product / m_weight - mean.x * mean.y)};
        const double size = length(doubled);
        const Point axis = doubled.x >= 0 ? Point{size + doubled.x, doubled.y} : Point{doubled.y, size - doubled.x};
        return normalized(dot(axis, hint) < 0 ? -1 * axis : axis);
    }

private:
    double m_weight = 0;
    Point m_sum;
    double m_difference = 0; ///< Of x squared and y squared.
    double m_product = 0;
};

} // namespace houghscope
