#pragma once

#include "core/geometry/homography.h"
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

} // namespace houghscope
