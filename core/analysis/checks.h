#pragma once

#include "core/analysis/gauge.h"
#include "core/analysis/locating.h"

namespace houghscope {

/// Throws ParamError if the values make no shape of the feature's kind.
Curve outlineOf(const Feature& feature);

/// Throws ParamError for limits that nothing could meet.
void validate(const Check& check);

/// The least and the greatest value, free of the rounding error of the sums. The deviations have signs, in any order.
std::pair<double, double> limitsOf(double nominal, double deviation, double otherDeviation);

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

bool isChecked(const Plan& plan, std::size_t feature);

/// Adds the kinds of the plan's features to those that its parameters look for.
void seekFeatures(Plan& plan);

} // namespace houghscope
