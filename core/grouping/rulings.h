#pragma once

#include "core/geometry.h"

#include <span>
#include <vector>

namespace houghscope {

inline Point wayOf(const Segment& segment)
{
    return normalized(segment.to - segment.from);
}

/// Straight pieces that carry on from each other. Paper is seldom flat, so it may bend a little at each joint.
struct Ruling {
    std::vector<Segment> parts;       ///< The longest first, and all running the same way.
    std::vector<std::size_t> indices; ///< Of the parts among those that were given.
    Segment line;                     ///< The best one through all, from end to end.

    /// The part that is nearest to the point.
    std::size_t partAt(Point point) const;
};

/// In the order of their longest parts.
std::vector<Ruling> rulingsOf(std::span<const Segment> pieces);

/// Where the parts that are nearest to it cross, starting from where the whole lines do.
Point crossingNear(Point rough, const Ruling& one, const Ruling& other);

} // namespace houghscope
