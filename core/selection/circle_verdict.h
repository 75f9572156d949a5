#pragma once

#include "kernels/shared.h"

namespace houghscope {

/// How far the evidence for a fit exceeds what clutter and other shapes give; positive for a circle.
double confidence(const gpu::CircleFit& fit);

} // namespace houghscope
