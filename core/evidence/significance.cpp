#include "core/evidence/significance.h"

#include "core/edges/gradient_response.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace houghscope {

double minusLogTail(const Agreement& agreement)
{
    const auto [samples, hits, chance] = agreement;
    if (hits <= samples * chance || samples <= 0)
        return 0;
    const double misses = std::max(samples - hits, 0.0);
    const auto term = [](double seen, double expected) { return seen > 0 ? seen * std::log(seen / expected) : 0; };
    return std::numbers::log10e * (term(samples - misses, samples * chance) + term(misses, samples * (1 - chance)));
}

double searchCost(int parameters, Size frame)
{
    return parameters * std::log10(static_cast<double>(frame.area())) / 2;
}

double correlationLength(double spread)
{
    return std::max(1.0, 2 * std::sqrt(std::numbers::pi * spread));
}

double correlationAlongEdges(const GradientParams& gradient)
{
    return correlationLength(gradient.source == EdgeSource::Input ? 0 : gradientResponse(gradient).spread);
}

double chanceOfDirection(double maxTurn)
{
    return 2 * std::numbers::inv_pi * std::asin(std::min(static_cast<float>(maxTurn), 1.0F));
}

double minSignificance(const Params& params)
{
    // One false shape of a kind in ten pictures.
    return params.significance.value_or(1);
}

} // namespace houghscope
