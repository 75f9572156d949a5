#pragma once

#include "core/gauge/gauge.h"
#include "core/measuring.h"

#include <span>

namespace houghscope {

/// Of outlines that meet the quantity's need. Three points give the angle at the second, from 0 to 180 degrees.
Measurement measure(Quantity quantity, std::span<const Gauged> parts, const Gauge& gauge);

/// Twice the distance of the first part's centre from where it should be, once the nominal outlines of the others have
/// been fitted to them. `placed` has each part's nominal outline, about in its place.
Measurement measurePosition(std::span<const Gauged> parts, std::span<const Curve> placed, const Gauge& gauge);

} // namespace houghscope
