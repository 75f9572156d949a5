#pragma once

#include "core/geometry.h"

#include <cmath>
#include <numbers>

namespace houghscope {

constexpr double toRadians(double degrees)
{
    return degrees * std::numbers::pi / 180;
}

constexpr double toDegrees(double radians)
{
    return radians * 180 / std::numbers::pi;
}

inline Point unitVector(double degrees)
{
    return {std::cos(toRadians(degrees)), std::sin(toRadians(degrees))};
}

} // namespace houghscope
