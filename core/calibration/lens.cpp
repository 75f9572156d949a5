#include "core/lens.h"

#include "core/geometry.h"

#include <cmath>

namespace houghscope {
namespace {

Point pinholeDistorted(Point point, const decltype(Lens::distortion)& coefficients)
{
    const auto [k1, k2, p1, p2, k3, k4, k5, k6, s1, s2, s3, s4] = coefficients;
    const auto [x, y] = point;
    const double r2 = x * x + y * y;
    const double radial = (1 + r2 * (k1 + r2 * (k2 + r2 * k3))) / (1 + r2 * (k4 + r2 * (k5 + r2 * k6)));
    return {x * radial + 2 * p1 * x * y + p2 * (r2 + 2 * x * x) + r2 * (s1 + r2 * s2),
            y * radial + 2 * p2 * x * y + p1 * (r2 + 2 * y * y) + r2 * (s3 + r2 * s4)};
}

Point fisheyeDistorted(Point point, const decltype(Lens::distortion)& k)
{
    const double r = length(point);
    const double theta = std::atan(r);
    const double t2 = theta * theta;
    return r > 0 ? theta * (1 + t2 * (k[0] + t2 * (k[1] + t2 * (k[2] + t2 * k[3])))) / r * point : point;
}

} // namespace

Point Lens::distorted(Point corrected) const
{
    const auto mirrored = [this](Point point) {
        return isMirrored && size ? Point{size->width - 1 - point.x, point.y} : point;
    };
    const Point offset = mirrored(corrected) - centre;
    const double y = offset.y / focal.y;
    const Point ray{(offset.x - skew * y) / focal.x, y};
    const Point bent =
        model == LensModel::Fisheye ? fisheyeDistorted(ray, distortion) : pinholeDistorted(ray, distortion);
    return mirrored(centre + Point{focal.x * bent.x + skew * bent.y, focal.y * bent.y});
}

Point Lens::corrected(Point seen) const
{
    constexpr int maxSteps = 12;
    constexpr double closeEnough = 1e-7;
    constexpr double nudge = 1e-3;
    Point point = seen;
    for (int step = 0; step < maxSteps; ++step) {
        const Point at = distorted(point);
        const Point miss = seen - at;
        const Point alongX = 1 / nudge * (distorted(point + Point{nudge, 0}) - at);
        const Point alongY = 1 / nudge * (distorted(point + Point{0, nudge}) - at);
        const double area = cross(alongX, alongY);
        if (length(miss) < closeEnough || !(area > 0)) // Beyond a fold the model has no inverse.
            break;
        point = point + 1 / area * Point{cross(miss, alongY), cross(alongX, miss)};
    }
    return point;
}

} // namespace houghscope
