#pragma once

#include "core/curve.h"
#include "core/lens.h"
#include "core/region.h"
#include "core/result.h"
#include "core/scale.h"

#include <span>

namespace houghscope {

/// From the picture to real positions. Throws ParamError, naming the marks, if they do not fix a plane.
Homography fitPlane(std::span<const PlaneMark> marks);

/// How far the fit leaves the worst mark from its real position. Four can always be fitted.
double planeMisfit(std::span<const PlaneMark> marks);

/// Whether the fit leaves no mark further off than a click may be.
bool marksAgree(std::span<const PlaneMark> marks);

struct PlaneOutlier {
    std::size_t index = 0;
    Point expected; ///< Its real position by the other marks.
};

/// Of marks that disagree, the only one without which they agree. It takes six to tell.
std::optional<PlaneOutlier> planeOutlier(std::span<const PlaneMark> marks);

/// A picture of the plane as seen from straight ahead, with the plane's axes along its own.
struct Rectification {
    Homography fromPicture;
    Size size;
};

/// All of the plane that the frame shows, short of where it runs towards the horizon. Around the marks a pixel keeps
/// its area.
Rectification rectifyFrame(std::span<const PlaneMark> marks, Size frame);

/// What a person is shown: the rectangle alone if the marks are its corners, and otherwise rectifyFrame().
Rectification rectifyView(std::span<const PlaneMark> marks, Size frame);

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

/// The warped picture, made on the host. Where the frame has no pixels it is transparent, in the colour of the frame's
/// border.
Plane<Rgba> warpedPicture(const Frame& frame, const Warp& warp);

/// The part of a warped picture that holds these points of the corrected one, in whole pixels.
Warp croppedWarp(Warp warp, std::span<const Point> points, double margin = 0);

/// The corrected picture turned about its middle, so that what was tilted is level.
Warp levellingWarp(const Params& params, Size frame, double tiltDeg);

/// From the corrected picture to real coordinates: those of the plane or the pixel size, and then of the axes.
Homography worldMap(const Params& params, Size frame);

/// Whether results give real coordinates.
bool hasWorld(const Params& params);

/// The corrected picture's regions as they lie in the warped one, excluding whatever the frame does not cover.
RegionParams warpedRegions(const RegionParams& regions, const Warp& warp);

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
