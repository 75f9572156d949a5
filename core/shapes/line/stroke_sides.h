#pragma once

#include "core/shapes/line/fitted_line.h"

#include <vector>

namespace houghscope {

/// The lines that could be a side of a stroke, filed by direction.
class StrokeSides {
public:
    /// `sides` are strongest first.
    explicit StrokeSides(std::vector<FittedLine> sides);

    /// Moves the line to the middle between itself and the nearest opposite edge that runs beside most of it.
    void centre(FittedLine& line, double width) const;

private:
    // Each is wider than the angle between parallel sides.
    static constexpr int sectors = 128;

    static int sectorOf(Point normal);

    std::vector<FittedLine> m_sides;
    std::array<std::vector<std::size_t>, sectors> m_facing;
};

} // namespace houghscope
