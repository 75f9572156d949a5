#pragma once

#include "core/geometry/warp.h"
#include "core/result.h"

namespace houghscope {

/// What ScaleParams::markedOn holds for marks on this frame: its source, and whether that is mirrored.
std::string viewName(const Frame& frame);

/// Says why the lens, the plane or the pixel size is not for a picture of this size; empty if they are.
std::string calibrationMismatch(const Params& params, Size frame);

/// Whether the plane or the pixel size was marked on another source, which may be at another distance.
bool isMarkedElsewhere(const ScaleParams& scale, const Frame& frame);

/// The parameters with the calibration as it applies to this frame, and a warning for whatever is left out or in doubt.
/// A plane goes with the lens that it was marked under.
Params withFittingCalibration(Params params, const Frame& frame, std::vector<std::string>& warnings);

/// Says that the plane's marks disagree by more than clicks would, and which is to blame; empty if they agree.
std::string planeDoubt(const ScaleParams& scale);

/// The corrected picture.
Warp correctingWarp(const Params& params, Size frame);
/// The picture that shapes are looked for in: rectified, if there is a plane.
Warp searchingWarp(const Params& params, Size frame);
/// The rectified picture as a person is shown it; without a plane, the corrected one.
Warp showingWarp(const Params& params, Size frame);

/// Takes all of a result's shapes through the map.
void mapShapes(Result& result, const Homography& map);

} // namespace houghscope
