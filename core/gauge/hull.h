#pragma once

#include "core/geometry.h"
#include "core/shape.h"

#include <algorithm>
#include <array>
#include <limits>

namespace houghscope {

/// Nearly the convex hull of some points: how far they extend in each of 16 directions.
class Hull {
public:
    Hull() { m_extents.fill(-std::numeric_limits<double>::infinity()); }

    void add(Point point)
    {
        for (std::size_t i = 0; i < directionCount; ++i)
            m_extents[i] = std::max(m_extents[i], dot(point, directions()[i]));
    }

    /// How far one would have to move to be clear of the other; negative if it is.
    double overlapWith(const Hull& other) const
    {
        double overlap = std::numeric_limits<double>::infinity();
        for (std::size_t i = 0; i < directionCount; ++i)
            overlap = std::min(overlap, m_extents[i] + other.m_extents[(i + halfTurn) % directionCount]);
        return overlap;
    }

    bool contains(Point point, double margin = 0) const
    {
        for (std::size_t i = 0; i < directionCount; ++i) {
            if (dot(point, directions()[i]) > m_extents[i] + margin)
                return false;
        }
        return true;
    }

    /// Its greatest width times its least.
    double roughArea() const { return std::ranges::max(widths()) * std::ranges::min(widths()); }

    Circle bounds() const
    {
        const auto middle = [&](std::size_t i) { return (m_extents[i] - m_extents[i + halfTurn]) / 2; };
        return {{middle(0), middle(halfTurn / 2)}, std::ranges::max(widths()) / 2};
    }

private:
    static constexpr std::size_t directionCount = 16;
    static constexpr std::size_t halfTurn = directionCount / 2;

    static const std::array<Point, directionCount>& directions()
    {
        static const auto all = [] {
            std::array<Point, directionCount> vectors;
            for (std::size_t i = 0; i < directionCount; ++i)
                vectors[i] = unitVector(360.0 * static_cast<double>(i) / directionCount);
            return vectors;
        }();
        return all;
    }

    std::array<double, halfTurn> widths() const
    {
        std::array<double, halfTurn> all{};
        for (std::size_t i = 0; i < halfTurn; ++i)
            all[i] = m_extents[i] + m_extents[i + halfTurn];
        return all;
    }

    std::array<double, directionCount> m_extents{};
};

} // namespace houghscope
