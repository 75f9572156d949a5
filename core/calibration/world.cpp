#include "core/calibration.h"

namespace houghscope {

Homography worldMap(const Params& params, Size frame)
{
    const double pixelSize = Scale(params.scale.references).pixelSize({frame.width / 2.0, frame.height / 2.0});
    const Homography toReal =
        params.scale.plane.empty() ? Homography::similarity(pixelSize, 0, {}) : fitPlane(params.scale.plane);
    if (!params.axes)
        return toReal;
    const Point origin = toReal(params.axes->origin);
    const Point right = normalized(toReal.step(params.axes->origin, unitVector(params.axes->angleDeg)));
    const Point up = (toReal.mirrors() ? 1 : -1) * perpendicular(right);
    return Homography{{right.x, right.y, -dot(right, origin), up.x, up.y, -dot(up, origin), 0, 0, 1}} * toReal;
}

bool hasWorld(const Params& params)
{
    return !params.scale.plane.empty() || params.axes || (params.track && params.scale.isSet());
}

} // namespace houghscope
