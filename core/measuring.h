#pragma once

#include "core/analyzer.h"
#include "core/curve.h"

#include <array>
#include <span>

namespace houghscope {

/// As in a plan, in the order of Quantity.
inline constexpr std::array<std::string_view, 11> quantityKeys{
    "diameter",      "radius",    "length",       "distance",    "gap",     "angle",
    "concentricity", "roundness", "straightness", "parallelism", "position"};

inline std::string_view keyOf(Quantity quantity)
{
    return quantityKeys.at(static_cast<std::size_t>(quantity));
}

/// Whether it is an error that is 0 in a perfect part, and so has an upper limit only.
bool isDeviation(Quantity quantity);

/// What the quantity needs, such as "two straight features", if these outlines are not that; otherwise empty.
std::string_view unmetNeed(Quantity quantity, std::span<const Curve> outlines);

/// What a person would want to know of one outline or of two, the likeliest first.
std::vector<Quantity> usefulQuantities(std::span<const Curve> outlines);

/// The same of detections; none if one of them has no outline in view.
std::vector<Quantity> usefulQuantities(std::span<const Detection> shapes, const Result& result);
/// Between shapes of the result, or between points of its picture. Nothing if they do not have that quantity.
std::optional<Measurement> measure(Quantity quantity, std::span<const Detection> shapes, std::span<const Point> points,
                                   const Result& result);

/// Throws ParamError if the values make no shape of the feature's kind.
Curve outlineOf(const Feature& feature);

/// Throws ParamError for limits that nothing could meet.
void validate(const Check& check);

/// The least and the greatest value, free of the rounding error of the sums. The deviations have signs, in any order.
std::pair<double, double> limitsOf(double nominal, double deviation, double otherDeviation);

/// Locates the plan's part among the detections, and makes its checks. The plan's own parameters play no part, nor does
/// its reference, which takes an Analyzer. `known` is where the part lies if its features do not tell.
Inspection inspect(const Analysis& analysis, const Plan& plan, const std::optional<PartPose>& known = std::nullopt);

bool isChecked(const Plan& plan, std::size_t feature);

/// Adds the kinds of the plan's features to those that its parameters look for.
void seekFeatures(Plan& plan);

/// Adds a check of these detections to the plan, with whatever features it lacks for them, and with enough of the
/// part's others to locate it by. Each remembers its polarity. Throws ParamError if the plan's part is not in this
/// picture.
void teach(Plan& plan, Check check, std::span<const Identity> shapes, const Analysis& analysis);

} // namespace houghscope
