#pragma once

#include "core/analysis/gauge.h"
#include "core/analysis/locating.h"

namespace houghscope {

/// Throws ParamError if the values make no shape of the feature's kind.
Curve outlineOf(const Feature& feature);

/// Throws ParamError for limits that nothing could meet.
void validate(const Check& check);

/// A result's detections as a plan sees them.
struct Sighting {
    std::vector<Curve> outlines; ///< In real units.
    std::vector<const Detection*> detections;

    /// A shape that tracking only remembers is left out.
    Sighting(const Analysis& analysis, const Gauge& gauge);
};

Location locate(const Plan& plan, const Sighting& sighting, const Gauge& gauge);

/// Locates the plan's part among the detections, and makes its checks. The plan's own parameters play no part.
Inspection inspect(const Analysis& analysis, const Plan& plan);

/// Adds the kinds of the plan's features to those that its parameters look for.
void seekFeatures(Plan& plan);

} // namespace houghscope
