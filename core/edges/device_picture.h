#pragma once

#include "core/runtime/runtime.h"
#include "kernels/common/shared.h"

namespace houghscope {

/// How votes are made to be seen; see kernels/views/display.cl.
struct VoteTone {
    int spread = 0;  ///< Votes this many cells away count too. The rows must then be packed.
    int minPeak = 0; ///< Fewer votes than this are never the brightest colour.
    /// The brightness of a typical cell; 0 for a linear scale up to `minPeak`.
    float typicalShare = 0.3F;
    bool glows = false;
};

/// A stage's picture on the device; see kernels/views/shade.h.
// NOLINTNEXTLINE(bugprone-exception-escape): moving it copies the Buffer, which may throw.
struct DevicePicture {
    Buffer data;
    gpu::PlaneLayout plane{};
    int paint = gpu::PaintBytes;
    gpu::FrameFormat frame{};
    int white = 0; ///< The value that is drawn brightest, or 0 for the largest.
    VoteTone tone{};

    Size size() const { return {plane.width, plane.height}; }
    /// Ints fill their buffer without gaps.
    bool holdsInts() const { return paint >= gpu::PaintMagnitudes; }
};

inline gpu::PlaneLayout packed(Size size)
{
    return {size.width, size.height, 0, 1, size.width};
}

} // namespace houghscope
