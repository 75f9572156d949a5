#include "ui/present/presenter.h"

#include "ui/present/native_context.h"
#include "ui/present/texture_ring.h"

#include <QOpenGLContext>
#include <QOpenGLFunctions>

namespace houghscope {

Presenter::Presenter(const Display& display)
    : m_display(display)
{
    if (!display.usesOpenGl())
        return;
    m_context = &display.borrowContext();
    GLint largestTexture = 0;
    m_context->functions()->glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largestTexture);
    m_largestSide = std::min(m_largestSide, largestTexture);
}

Presenter::~Presenter()
{
    m_rings.clear();
    if (m_context)
        m_display.returnContext();
}

Device Presenter::openDevice(const DeviceOptions& options)
{
    if (!m_context)
        return Device(options);

    for (const auto& ring : m_rings)
        ring->unshare();
    m_sharingFailure.clear();
    if (m_display.wanted() != PresentMode::Copy) {
        if (auto device = tryShared(options)) {
            m_mode = PresentMode::Shared;
            return *device;
        }
    }
    Device device(options);
    if (m_display.wanted() == PresentMode::Shared)
        throw PresentError("--present shared: " + device.info().name + " cannot share textures with this display (" +
                           m_sharingFailure + "); use --present auto, or another --device");
    m_mode = PresentMode::Copy;
    return device;
}

std::optional<Device> Presenter::tryShared(DeviceOptions options)
{
    try {
        options.contextProperties = sharingProperties(*m_context);
        if (options.contextProperties.empty())
            throw DeviceError("sharing needs GLX or EGL");
        Device device(options);
        proveSharing(*m_context->extraFunctions(), device);
        return device;
    } catch (const DeviceError& error) {
        m_sharingFailure = error.what();
        return std::nullopt;
    }
}

std::shared_ptr<const Picture> Presenter::draw(const Device& device, Pipeline& pipeline, std::size_t pane,
                                               const StageView& view, Size size)
{
    size = reduced(size);
    if (m_mode == PresentMode::Raster)
        return std::make_shared<const Picture>(Picture{size, pipeline.render(view, size).values});

    while (m_rings.size() <= pane)
        m_rings.push_back(std::make_unique<TextureRing>(*m_context->extraFunctions()));
    if (m_mode == PresentMode::Copy)
        return m_rings[pane]->upload(pipeline.render(view, size));
    return m_rings[pane]->write(device, size, [&](const cl::Image& image) { pipeline.render(view, image); });
}

Size Presenter::reduced(Size size) const
{
    return {std::min(size.width, m_largestSide), std::min(size.height, m_largestSide)};
}

void Presenter::trim(std::size_t paneCount)
{
    for (std::size_t pane = paneCount; pane < m_rings.size(); ++pane)
        m_rings[pane]->trim();
}

} // namespace houghscope
