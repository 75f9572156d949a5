#include "core/edges/edge_finder.h"

#include "core/shapes/kind.h"

namespace houghscope {

void EdgeFinder::setInput(const Frame& frame, const Params& params, const Warp& warp, int levelCount, bool holdsAuto)
{
    m_frame = frame;
    m_params = params;
    m_warp = warp;
    m_levelCount = levelCount;
    m_holdsAuto = holdsAuto;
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
    return m_remap.run(m_runtime, m_gray.run(m_runtime, frame(), m_params.channel), m_warp);
}

const GrayPicture& EdgeFinder::equalized()
{
    return m_equalize.run(m_runtime, gray(), m_params.equalize);
}

const Pyramid& EdgeFinder::pyramid()
{
    const Layout& levels = layout();
    // Equalising an edge map could turn its faintest edges, or its background, into the other.
    const EdgeSource source = m_params.gradient.source;
    return m_pyramid.run(m_runtime, levels, source == EdgeSource::Input ? gray() : equalized(), source);
}

const Blurred& EdgeFinder::blurred()
{
    return m_blur.run(m_runtime, layout(), pyramid(), m_params.gradient.blur);
}

const Thresholds& EdgeFinder::thresholds()
{
    return m_thresholds.run(m_runtime, layout(), pyramid(), blurred(), m_params.gradient, m_params.canny,
                            m_params.track, m_holdsAuto, usesLocalThresholds());
}

bool EdgeFinder::usesLocalThresholds() const
{
    const bool wantsRawLinesAlone = !m_params.lines.refine && m_params.find.lines && soughtKinds(m_params).count() == 1;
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

const Pieces& EdgeFinder::pieces()
{
    return m_pieces.run(m_runtime, layout(), edges(), features());
}

} // namespace houghscope
