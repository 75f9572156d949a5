#pragma once

#include "core/analysis/gauge.h"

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

/// Of outlines that meet the quantity's need. Three points give the angle at the second, from 0 to 180 degrees.
Measurement measure(Quantity quantity, std::span<const Gauged> parts, const Gauge& gauge);

/// Twice the distance of the first part's centre from where it should be, once the nominal outlines of the others have
/// been fitted to them. `placed` has each part's nominal outline, about in its place.
Measurement measurePosition(std::span<const Gauged> parts, std::span<const Curve> placed, const Gauge& gauge);

} // namespace houghscope
