#include "core/edges/edge_finder.h"

#include "core/kind.h"

namespace houghscope {

void EdgeFinder::setInput(const Frame& frame, const Params& params, const Warp& warp, int levelCount, bool holdsAuto)
{
    if (frame.size != m_frame.size)
        m_listScale = 1;
    m_frame = frame;
    m_params = params;
    m_warp = warp;
    m_levelCount = levelCount;
    m_holdsAuto = holdsAuto;
}

bool EdgeFinder::growLists()
{
    constexpr std::size_t maxScale = 8;
    if (m_listScale >= maxScale)
        return false;
    m_listScale *= 2;
    forgetFrames();
    return true;
}

const Layout& EdgeFinder::layout()
{
    return m_layout.run(m_runtime, m_warp.size, m_levelCount);
}

const DeviceFrame& EdgeFinder::frame()
{
    return m_upload.run(m_runtime, m_frame);
}

const GrayPicture& EdgeFinder::gray()
{
    return m_remap.run(m_runtime, m_gray.run(m_runtime, frame(), static_cast<int>(m_params.channel)), m_warp);
}

const GrayPicture& EdgeFinder::equalized()
{
    return m_equalize.run(m_runtime, gray(), m_params.equalize);
}

const Pyramid& EdgeFinder::pyramid()
{
    const Layout& levels = layout();
    if (m_params.gradient.source == EdgeSource::Canny)
        return m_pyramid.run(m_runtime, levels, equalized());
    // Equalising an edge map could turn its faintest edges, or its background, into the other.
    const auto& [revision, size, pixels] = gray();
    const DeviceFrame map{revision, size, {size.width, size.height, gpu::FormatGray, 0, 0}, pixels};
    return m_pyramid.run(m_runtime, levels, m_mask.run(m_runtime, map, gpu::ChannelMask));
}

const Blurred& EdgeFinder::blurred()
{
    std::vector<const Pyramid*> planes{&pyramid()};
    if (m_frame.format != PixelFormat::Gray && m_params.channel == Channel::Gray && usesLocalThresholds()) {
        for (int channel = gpu::ChannelCb; ChromaPlane & plane : m_chroma) {
            const GrayPicture& picture =
                plane.remap.run(m_runtime, plane.gray.run(m_runtime, frame(), channel++), m_warp);
            planes.push_back(&plane.pyramid.run(m_runtime, layout(), picture));
        }
    }
    return m_blur.run(m_runtime, layout(), planes, m_params.gradient.blur);
}

const Thresholds& EdgeFinder::thresholds()
{
    return m_thresholds.run(m_runtime, layout(), pyramid(), blurred(), m_params.gradient, m_params.canny,
                            m_params.track, m_holdsAuto, usesLocalThresholds());
}

bool EdgeFinder::usesLocalThresholds() const
{
    const bool wantsRawLinesAlone = !m_params.of<Line>().refine && m_params.soughtKinds() == kindSet<Line>;
    return !wantsRawLinesAlone && m_params.gradient.source == EdgeSource::Canny;
}

const Edges& EdgeFinder::edges()
{
    if (!usesLocalThresholds())
        return plainEdges();
    const Thresholds& whole = thresholds();
    return trace(m_local, m_localThresholds.run(m_runtime, layout(), blurred(), m_params.gradient, whole));
}

const Edges& EdgeFinder::plainEdges()
{
    return trace(m_plain, thresholds());
}

const Edges& EdgeFinder::trace(Tracer& tracer, const Thresholds& limits)
{
    const Layout& levels = layout();
    const Pyramid& sharp = pyramid();
    const Blurred& smooth = blurred();
    const LinkedPixels& linked = tracer.canny.run(m_runtime, levels, smooth, limits, m_params.gradient);
    return tracer.edges.run(m_runtime, levels, sharp, linked, m_params.gradient.source, m_params.regions);
}

const Features& EdgeFinder::features()
{
    return m_features.run(m_runtime, layout(), blurred(), edges(), m_params.gradient);
}

const Links& EdgeFinder::links()
{
    return m_links.run(m_runtime, layout(), edges(), features());
}

const Pieces& EdgeFinder::pieces()
{
    return m_pieces.run(m_runtime, layout(), edges(), features(), links(), m_listScale);
}

} // namespace houghscope
