#include "core/pipeline/render.h"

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
    const Size size = sizeOf(target);
    const cl_image_format format = target.getImageInfo<CL_IMAGE_FORMAT>();
    // PoCL 7 has images, but no write_imagef(). A CPU loses nothing by the copy.
    if (runtime.isCpuVariant() && format.image_channel_order == CL_RGBA &&
        format.image_channel_data_type == CL_UNORM_INT8) {
        renderToBuffer(runtime, picture, size);
        runtime.queue().enqueueCopyBufferToImage(
            m_pixels.handle(), target, 0, {0, 0, 0},
            {static_cast<std::size_t>(size.width), static_cast<std::size_t>(size.height), 1});
        return;
    }
    findMaximum(runtime, picture);
    runtime.launch({"views/render_image.cl", "renderToImage"}, runtime.tileCount(size), picture.data, picture.plane,
                   picture.frame, picture.paint, m_maximum, size, target);
}

void Renderer::renderToBuffer(Runtime& runtime, const DevicePicture& picture, Size size)
{
    findMaximum(runtime, picture);
    runtime.reserve(m_pixels, size.area() * sizeof(Rgba));
    runtime.launch({"views/render.cl", "renderToBuffer"}, runtime.tileCount(size), picture.data, picture.plane,
                   picture.frame, picture.paint, m_maximum, size, m_pixels);
}

Plane<Rgba> Renderer::render(Runtime& runtime, const DevicePicture& picture, Size size)
{
    checkFrameSize(size);
    renderToBuffer(runtime, picture, size);
    return {size, runtime.read<Rgba>(m_pixels, size.area())};
}

} // namespace houghscope
