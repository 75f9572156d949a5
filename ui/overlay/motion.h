#pragma once

#include "core/analyzer.h"

#include <QString>

#include <optional>

namespace houghscope {

/// Where a shape with a centre was seen, unsmoothed, in real coordinates or else in pixels. Nothing while it is only
/// bridged.
std::optional<Point> placeOf(const Detection& detection, const Params& resolved, Size frame);

/// Such as "-9.81 ± 0.02".
QString withError(double value, double error);

} // namespace houghscope
