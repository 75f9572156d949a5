#pragma once

#include "core/inspection.h"

namespace houghscope {

/// Passes a measurement only if all that it could be, within two uncertainties, lies within the limits. `gap` is where
/// in the picture one of its outlines is broken.
CheckResult judged(const Check& check, const Measurement& measurement, std::optional<Point> gap, double pixelSize);

/// Such as "above 10.15" or "the outline is broken"; empty if it passes.
std::string reasonOf(const CheckResult& outcome);
/// Such as "is missing"; empty if it is found.
std::string_view reasonOf(const FeatureResult& feature);
/// All that is wrong with a part, such as "bore is missing" and "A: above 10.15".
std::vector<std::string> reasonsOf(const Inspection& inspection);

} // namespace houghscope
