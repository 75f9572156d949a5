#include "ui/overlay/motion.h"

#include "core/calibration.h"
#include "core/kind.h"

#include <algorithm>
#include <cmath>

namespace houghscope {

std::optional<Point> placeOf(const Detection& detection, const Params& resolved, Size frame)
{
    const std::optional<Shape> seen = detection.track ? detection.track->raw : detection.shape;
    const std::optional<Curve> outline = seen ? kindOf(*seen).outline(*seen, frame) : std::nullopt;
    if (!outline || !std::holds_alternative<EllipticArc>(*outline))
        return std::nullopt;
    return worldMap(resolved, frame)(middleOf(*outline));
}

QString withError(double value, double error)
{
    if (!(error > 0))
        return QString::number(value, 'g', 4);
    const int decimals = static_cast<int>(std::clamp(1 - std::floor(std::log10(error)), 0.0, 9.0));
    return QString::number(value, 'f', decimals) + " ± " + QString::number(error, 'f', decimals);
}

} // namespace houghscope
