#pragma once

#include "core/result.h"
#include "kernels/circle/shared.h"

#include <span>

namespace houghscope {

/// Below this score, circles need a wider search than usual.
inline constexpr double usualLeastScore = 0.45;

/// Fills result.circles from the fits that pass its parameters, merging repeats and strokes. The radii in
/// result.resolved must be set.
void selectCircles(std::span<const gpu::CircleFit> fits, Result& result);

} // namespace houghscope
