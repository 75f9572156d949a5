#pragma once

#include "core/gauge/edge_profile.h"

namespace houghscope {

/// What a picture's edges say of the camera that took it.
struct Optics {
    double gamma = 1;
    double gammaError = 0; ///< One standard deviation of its logarithm.
    double blur = 0;       ///< Of the sharper edges, as calipers have it; 0 if it is unknown.
};

/// Weighs each gamma by how well it explains the profiles' skew. They differ by only about a level of grey, so what is
/// likely beforehand matters: the file's own gamma, then 1 and sRGB's. But files are often tagged by habit, and the
/// edges have the last word. The blur is left unknown.
Optics estimateGamma(std::span<const EdgeProfile> profiles, std::optional<double> fileGamma);

/// What the light has done to an outline's edge, in pixels towards its bright side.
struct EdgeBias {
    double clippedShift = 0; ///< From where the calipers find it to where it is, in the profiles that are white.
    double doubt = 0;        ///< One standard deviation, for the whole edge.
};

EdgeBias edgeBiasOf(std::span<const EdgeProfile> profiles, const Optics& optics);

} // namespace houghscope
