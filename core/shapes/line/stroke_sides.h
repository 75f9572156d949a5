#pragma once

#include "core/shapes/line/fitted_line.h"

#include <vector>

namespace houghscope {

/// The lines that could be a side of a stroke, filed by direction.
class StrokeSides {
public:
    /// `edges` are strongest first, and must outlive this.
    StrokeSides(const std::vector<FittedLine>& edges, double width);

    /// The middle between the edge and the other side of its stroke, or the edge itself if it has none.
    FittedLine centred(const FittedLine& edge) const;

private:
    // Each is wider than the angle between parallel sides.
    static constexpr int sectors = 128;

    struct Facing {
        const FittedLine* side = nullptr;
        Point meeting;
        double distance = 0;
    };

    static int sectorOf(Point normal);
    /// The nearest opposite edges that run beside much of this one: on its darker side, and on its brighter side.
    std::array<Facing, 2> neighbours(const FittedLine& edge, double width) const;
    /// How many edges follow one another from `next` on, which lies on an edge's brighter side or not.
    int countFrom(const FittedLine* next, bool isBrighter) const;

    const std::vector<FittedLine>& m_edges;
    std::vector<std::array<Facing, 2>> m_neighbours;
    std::array<std::vector<const FittedLine*>, sectors> m_facing;
};

} // namespace houghscope
