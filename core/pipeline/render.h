#pragma once

#include "core/edges/device_picture.h"
#include "core/stage_view.h"

namespace houghscope {

inline Size sizeOf(const cl::Image& image)
{
    return {static_cast<int>(image.getImageInfo<CL_IMAGE_WIDTH>()),
            static_cast<int>(image.getImageInfo<CL_IMAGE_HEIGHT>())};
}

class Renderer {
public:
    void render(Runtime& runtime, const DevicePicture& picture, const cl::Image& target);
    Plane<Rgba> render(Runtime& runtime, const DevicePicture& picture, Size size);

private:
    void findMaximum(Runtime& runtime, const DevicePicture& picture);
    void renderToBuffer(Runtime& runtime, const DevicePicture& picture, Size size);

    Buffer m_maximum;
    Buffer m_pixels;
};

} // namespace houghscope
