#pragma once

#include "core/geometry/point_grid.h"
#include "kernels/circle/shared.h"

#include <optional>
#include <span>

namespace houghscope {

/// Finds the other side of a ring that is drawn as a stroke.
class StrokeFinder {
public:
    /// `fits` must outlive it.
    StrokeFinder(std::span<const gpu::CircleFit* const> fits, Size frame, double width);

    /// What to add to the fit's radius to reach the middle of its stroke; 0 if it is no side of one.
    double shiftToMiddle(const gpu::CircleFit& fit) const;

private:
    /// Of some fits, those that are the inner side of a stroke, and the sum of their widths.
    struct Tally {
        int fits = 0;
        int strokes = 0;
        double widths = 0;
    };

    /// Of the outline that the side runs along; 0 if it is none of a stroke.
    double shareOf(const gpu::CircleFit& fit, const gpu::FarSide& side) const;
    std::optional<double> widthAmongAlike(const gpu::CircleFit& fit) const;
    std::optional<double> offsetOfFittedSide(const gpu::CircleFit& fit) const;

    std::span<const gpu::CircleFit* const> m_fits;
    double m_widest;
    std::optional<PointGrid> m_centres;
    std::vector<Tally> m_alike;
};

} // namespace houghscope
