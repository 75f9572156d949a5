#pragma once

#include "core/gauge/gauge.h"
#include "core/measuring.h"
#include "core/metrology/locating.h"

namespace houghscope {

/// A result's detections as a plan sees them.
struct Sighting {
    std::vector<Curve> outlines; ///< In real units.
    std::vector<const Detection*> detections;

    /// A shape that tracking only remembers is left out.
    Sighting(const Analysis& analysis, const Gauge& gauge);
};

Location locate(const Plan& plan, const Sighting& sighting, const Gauge& gauge);

} // namespace houghscope
