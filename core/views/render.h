#pragma once

#include "core/runtime/runtime.h"
#include "core/stage_view.h"
#include "kernels/common/shared.h"

namespace houghscope {

/// A stage's picture on the device; see kernels/views/shade.h.
struct DevicePicture {
    Buffer data;
    gpu::PlaneLayout plane{};
    int paint = gpu::PaintBytes;
    gpu::FrameFormat frame{};

    Size size() const { return {plane.width, plane.height}; }
    /// Ints fill their buffer without gaps.
    bool holdsInts() const { return paint >= gpu::PaintMagnitudes; }
};

inline gpu::PlaneLayout packed(Size size)
{
    return {size.width, size.height, 0, 1, size.width};
}

class Renderer {
public:
    void render(Runtime& runtime, const DevicePicture& picture, const cl::Image& target);
    Plane<Rgba> render(Runtime& runtime, const DevicePicture& picture, Size size);

private:
    void findMaximum(Runtime& runtime, const DevicePicture& picture);

    Buffer m_maximum;
    Buffer m_pixels;
};

} // namespace houghscope
