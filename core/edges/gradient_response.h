#pragma once

#include "core/params.h"
#include "kernels/common/shared.h"

namespace houghscope {

/// What the blur and the Sobel filter together make of simple pictures.
struct GradientResponse {
    /// The gradient across a step of one grey level, in the units of the Canny thresholds.
    float step = 0;
    /// The standard deviation of either derivative under white noise of sigma 1.
    float noise = 0;
    /// The variance, in square pixels, of the smoothing along an edge. It draws a curved edge inwards.
    float spread = 0;
};

GradientResponse gradientResponse(const GradientParams& params);

/// For kernels that take their gradients from the plane where they are strongest.
gpu::Chroma chromaAt(int offset, const GradientParams& params);

} // namespace houghscope
