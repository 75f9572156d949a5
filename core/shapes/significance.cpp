#include "core/shapes/significance.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace houghscope {

double surprise(const Agreement& agreement)
{
    const auto [samples, hits, chance] = agreement;
    if (hits <= samples * chance || samples <= 0)
        return 0;
    const double share = std::min(hits / samples, 1.0);
    const double misses = share < 1 ? (1 - share) * std::log10((1 - share) / (1 - chance)) : 0;
    return samples * (share * std::log10(share / chance) + misses);
}

double searchCost(int parameters, Size frame)
{
    return parameters * std::log10(static_cast<double>(frame.area())) / 2;
}

double correlationLength(double spread)
{
    return std::max(1.0, 2 * std::sqrt(std::numbers::pi * spread));
}

double chanceOfDirection(double maxTurn)
{
    return 2 * std::asin(std::min(maxTurn, 1.0)) / std::numbers::pi;
}

double leastSignificance(const Params& params)
{
    // One false shape of a kind in ten pictures.
    return params.significance.value_or(1);
}

} // namespace houghscope
