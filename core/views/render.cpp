#include "core/views/render.h"

namespace houghscope {

void Renderer::findMaximum(Runtime& runtime, const DevicePicture& picture)
{
    runtime.enterStage("render");
    runtime.reserve(m_maximum, sizeof(cl_int));
    if (!picture.holdsInts())
        return;
    runtime.queue().enqueueFillBuffer(m_maximum.handle(), picture.white, 0, sizeof(cl_int));
    if (picture.white > 0)
        return;
    runtime.launch({"views/render.cl", "findMaximum"}, runtime.tileCount(picture.size()), picture.data,
                   picture.plane.width, picture.plane.height, m_maximum);
}

void Renderer::render(Runtime& runtime, const DevicePicture& picture, const cl::Image& target)
{
    findMaximum(runtime, picture);
    const Size size = sizeOf(target);
    runtime.launch({"views/render_image.cl", "renderToImage"}, runtime.tileCount(size), picture.data, picture.plane,
                   picture.frame, picture.paint, m_maximum, size, target);
}

Plane<Rgba> Renderer::render(Runtime& runtime, const DevicePicture& picture, Size size)
{
    checkFrameSize(size);
    findMaximum(runtime, picture);
    runtime.reserve(m_pixels, size.area() * sizeof(Rgba));
    runtime.launch({"views/render.cl", "renderToBuffer"}, runtime.tileCount(size), picture.data, picture.plane,
                   picture.frame, picture.paint, m_maximum, size, m_pixels);
    return {size, runtime.read<Rgba>(m_pixels, size.area())};
}

} // namespace houghscope
