#pragma once

#include "core/text.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

namespace houghscope {

/// Empty if it is no number.
inline std::string roundedTo(double value, double steps = 1e3)
{
    return std::isfinite(value) ? formatNumber(std::round(value * steps) / steps) : "";
}

template <typename Items, typename ToJson>
std::string jsonArray(const Items& items, ToJson toJson)
{
    std::vector<std::string> parts(items.size());
    std::ranges::transform(items, parts.begin(), toJson);
    return "[" + joined(parts, ", ") + "]";
}

} // namespace houghscope
