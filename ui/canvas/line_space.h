#pragma once

#include "core/result.h"

#include <cmath>
#include <numbers>

namespace houghscope {

/// Converts between lines and cells of the line accumulator, as StageView lays it out.
class LineSpace {
public:
    LineSpace(const LineSpaceParams& params, Size cells)
        : m_params(params)
        , m_zeroRow((cells.height - 1) / 2)
    {
    }

    double theta(double column) const { return m_params.thetaMin + column * m_params.thetaStep; }
    double rho(double row) const { return (row - m_zeroRow) * m_params.rhoStep; }
    Line lineAt(Point cell) const { return {rho(cell.y), theta(cell.x), 0}; }

    Point cellOf(const Line& line) const
    {
        return {(line.thetaDeg - m_params.thetaMin) / m_params.thetaStep, line.rho / m_params.rhoStep + m_zeroRow};
    }

    /// The cell in this column that an edge pixel votes for.
    Point voteOf(Point pixel, double column) const
    {
        const double angle = theta(column) * std::numbers::pi / 180;
        return cellOf({pixel.x * std::cos(angle) + pixel.y * std::sin(angle), theta(column), 0});
    }

private:
    LineSpaceParams m_params;
    int m_zeroRow;
};

} // namespace houghscope
