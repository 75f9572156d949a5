#include "core/lens.h"

#include "core/geometry/point_math.h"

namespace houghscope {

Point Lens::distorted(Point corrected) const
{
    const auto [k1, k2, p1, p2, k3, k4, k5, k6, s1, s2, s3, s4] = distortion;
    const double x = (corrected.x - centre.x) / focal.x;
    const double y = (corrected.y - centre.y) / focal.y;
    const double r2 = x * x + y * y;
    const double radial = (1 + r2 * (k1 + r2 * (k2 + r2 * k3))) / (1 + r2 * (k4 + r2 * (k5 + r2 * k6)));
    return {centre.x + focal.x * (x * radial + 2 * p1 * x * y + p2 * (r2 + 2 * x * x) + r2 * (s1 + r2 * s2)),
            centre.y + focal.y * (y * radial + 2 * p2 * x * y + p1 * (r2 + 2 * y * y) + r2 * (s3 + r2 * s4))};
}

Point Lens::corrected(Point seen) const
{
    constexpr int mostSteps = 12;
    constexpr double closeEnough = 1e-7;
    constexpr double nudge = 1e-3;
    Point point = seen;
    for (int step = 0; step < mostSteps; ++step) {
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
