#pragma once

#include "core/edges/gradient_response.h"
#include "core/evidence/significance.h"

namespace houghscope {

/// Of the candidates that their length rules out, only the longest so many are kept for their verdicts.
inline constexpr int maxNearMisses = 200;

/// Edges given as input were not smoothed.
inline double correlationAlongEdges(const GradientParams& gradient)
{
    return correlationLength(gradient.source == EdgeSource::Input ? 0 : gradientResponse(gradient).spread);
}

} // namespace houghscope
