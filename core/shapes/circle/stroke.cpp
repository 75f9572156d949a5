#include "core/shapes/circle/stroke.h"

#include "core/evidence/limits.h"
#include "core/geometry.h"
#include "core/geometry/point_grid.h"
#include "kernels/common/curves.h"
#include "kernels/common/tolerances.h"

#include <algorithm>
#include <cmath>

namespace houghscope {

std::vector<double> wideStrokes(std::span<const WeighedFit> fits, Size frame, double maxWidth)
{
    std::vector<double> offsets(fits.size());
    if (maxWidth < double{gpu::MaxCurveStroke})
        return offsets;
    std::vector<Point> centres(fits.size());
    std::ranges::transform(fits, centres.begin(),
                           [](const WeighedFit& one) { return Point{one.fit.conic.x, one.fit.conic.y}; });
    const PointGrid grid(centres, frame);
    for (std::size_t i = 0; i < fits.size(); ++i) {
        const gpu::ConicFit& own = fits[i].fit;
        double nearest = maxWidth + sizeSlack;
        grid.forEachNear(centres[i], maxWidth, [&](std::size_t j) {
            const gpu::ConicFit& other = fits[j].fit;
            const double offset = other.conic.radius - own.conic.radius;
            const bool areSides =
                other.polarity * own.polarity < 0 && own.strokeWidth + other.strokeWidth == 0 &&
                std::min(own.contrast, other.contrast) >= MIN_FAR_CONTRAST * std::max(own.contrast, other.contrast);
            if (areSides && std::abs(offset) <= nearest && length(centres[j] - centres[i]) < std::abs(offset) / 2) {
                nearest = std::abs(offset);
                offsets[i] = offset;
            }
        });
    }
    return offsets;
}

} // namespace houghscope
