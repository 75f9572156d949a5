#pragma once

#include "core/edges/gradient_response.h"
#include "core/shapes/significance.h"

namespace houghscope {

/// Of the candidates that their length rules out, only the longest so many are kept for their verdicts.
inline constexpr int mostNearMisses = 200;

/// Edges given as input were not smoothed.
inline double correlationAlongEdges(const GradientParams& gradient)
{
    return correlationLength(gradient.source == EdgeSource::Input ? 0 : gradientResponse(gradient).spread);
}

} // namespace houghscope
