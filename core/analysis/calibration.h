#pragma once

#include "core/geometry/warp.h"
#include "core/result.h"

namespace houghscope {

/// Says why the lens, the plane or the pixel size is not for a picture of this size; empty if they are.
std::string calibrationMismatch(const Params& params, Size frame);

/// The parameters without a calibration that is not for this size. A plane goes with the lens that it was marked under.
Params withFittingCalibration(Params params, Size frame);

/// The corrected picture.
Warp correctingWarp(const Params& params, Size frame);
/// The picture that shapes are looked for in: rectified, if there is a plane.
Warp searchingWarp(const Params& params, Size frame);
/// The rectified picture as a person is shown it; without a plane, the corrected one.
Warp showingWarp(const Params& params, Size frame);

/// Takes all of a result's shapes through the map.
void mapShapes(Result& result, const Homography& map);

} // namespace houghscope
