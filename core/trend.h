#pragma once

#include "core/geometry.h"

#include <array>
#include <optional>
#include <span>

namespace houghscope {

/// A line or a parabola through values over time.
struct Trend {
    double start = 0;
    std::array<double, 3> derivatives{}; ///< The value at `start`, its rate and its acceleration.
    std::array<double, 3> errors{};      ///< Their standard errors; 0 if there are no samples to spare.

    double at(double time) const
    {
        return derivatives[0] + (time - start) * (derivatives[1] + (time - start) * derivatives[2] / 2);
    }
};

/// By least squares, with x as the time. `degree` is 1 or 2. Nothing if there are too few different times.
std::optional<Trend> fitTrend(std::span<const Point> samples, int degree, double start);

} // namespace houghscope
