#pragma once

#include "core/geometry/plane.h"
#include "core/lens.h"
#include "core/region.h"

namespace houghscope {

/// A picture made from a frame: corrected for the lens, and then perhaps rectified.
struct Warp {
    Size frame;
    std::optional<Lens> lens;
    Homography fromPicture; ///< From the corrected picture.
    Size size = frame;

    bool isRectified() const { return fromPicture != Homography(); }
    bool isIdentity() const { return !lens && !isRectified(); }
    bool operator==(const Warp&) const = default;
};

/// Where every `spacing`th pixel comes from in the frame, row by row, with a row and a column beyond the last.
std::vector<Point> sourceGrid(const Warp& warp, int spacing);

/// The corrected picture's regions as they lie in the warped one, excluding whatever the frame does not cover.
RegionParams warpedRegions(const RegionParams& regions, const Warp& warp);

} // namespace houghscope
