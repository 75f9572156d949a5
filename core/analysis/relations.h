#pragma once

#include "core/analysis/gauge.h"

#include <span>

namespace houghscope {

/// As in a plan, in the order of Quantity.
inline constexpr std::array<std::string_view, 7> quantityKeys{"diameter", "radius", "length",       "distance",
                                                              "gap",      "angle",  "concentricity"};

inline std::string_view keyOf(Quantity quantity)
{
    return quantityKeys.at(static_cast<std::size_t>(quantity));
}

/// What the quantity needs, such as "two straight features", if these outlines are not that; otherwise empty.
std::string_view unmetNeed(Quantity quantity, std::span<const Curve> outlines);

/// What a person would want to know of one outline or of two, the likeliest first.
std::vector<Quantity> usefulQuantities(std::span<const Curve> outlines);

/// Of outlines that meet the quantity's need. Three points give the angle at the second, from 0 to 180 degrees.
Measurement measure(Quantity quantity, std::span<const Gauged> parts, const Gauge& gauge);

} // namespace houghscope
