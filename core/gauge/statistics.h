#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace houghscope {

/// The value with this share of the others below it; 0 of none.
inline double quantileOf(std::vector<double> values, double share)
{
    if (values.empty())
        return 0;
    const auto place = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
    std::ranges::nth_element(values, place);
    return *place;
}

inline double medianOf(std::vector<double> values)
{
    return quantileOf(std::move(values), 0.5);
}

/// The standard deviation of normal errors about 0, going by their median size, so that outliers do not count.
inline double robustSigmaOf(std::vector<double> errors)
{
    constexpr double medianSize = 0.6745;
    for (double& error : errors)
        error = std::abs(error);
    return medianOf(std::move(errors)) / medianSize;
}

} // namespace houghscope
