#include "core/pipeline/support_prober.h"

#include "core/evidence/support.h"
#include "core/kind.h"
#include "kernels/views/shared.h"

#include <algorithm>

namespace houghscope {
namespace {

gpu::Probe probeOf(const Shape& shape, Size frame, const Params& params)
{
    const std::optional<Curve> outline = kindOf(shape).outline(shape, frame);
    const Segment* straight = outline ? std::get_if<Segment>(&*outline) : nullptr;
    if (straight == nullptr || lengthOf(*straight) < 1)
        return {};
    const Point along = normalized(straight->to - straight->from);
    return {static_cast<float>(straight->from.x),
            static_cast<float>(straight->from.y),
            static_cast<float>(along.x),
            static_cast<float>(along.y),
            static_cast<int>(lengthOf(*straight)) + 1,
            static_cast<float>(supportTolerance(shape, params)),
            static_cast<float>(kindOf(shape).maxTurn)};
}

std::vector<Segment> spansOf(const gpu::Probe& probe, std::span<const cl_uchar> supported)
{
    constexpr int longestGap = 8;
    // Texture gives runs shorter than this by chance.
    constexpr int minSupport = 12;
    const auto at = [&](int step) { return Point{probe.x, probe.y} + step * Point{probe.alongX, probe.alongY}; };
    std::vector<Segment> spans;
    int first = 0;
    int last = 0;
    int count = 0;
    for (int step = 0; step <= probe.length + longestGap; ++step) {
        if (step < probe.length && supported[step] != 0) {
            first = count++ == 0 ? step : first;
            last = step;
        } else if (count > 0 && step - last > longestGap) {
            if (count >= minSupport)
                spans.push_back({at(first), at(last)});
            count = 0;
        }
    }
    return spans;
}

} // namespace

std::vector<std::vector<Segment>> SupportProber::spans(EdgeFinder& edges, std::span<const Shape> shapes)
{
    constexpr std::size_t batch = 1024;
    const Features& features = edges.features();
    const Layout& layout = edges.layout();
    Runtime& runtime = edges.runtime();
    const int stride = static_cast<int>(std::hypot(layout.size().width, layout.size().height)) + 2;
    std::vector<std::vector<Segment>> all;
    for (std::size_t first = 0; first < shapes.size(); first += batch) {
        std::vector<gpu::Probe> probes;
        for (const Shape& shape : shapes.subspan(first, std::min(batch, shapes.size() - first)))
            probes.push_back(probeOf(shape, layout.size(), edges.params()));
        runtime.enterStage("support");
        runtime.write(m_probes, probes);
        runtime.reserve(m_supported, probes.size() * stride);
        runtime.launch({"views/support.cl", "probeSupport"}, runtime.listTeams(Team::Tile), edges.edges().bits,
                       features.values, layout.full(), m_probes, static_cast<int>(probes.size()), stride, m_supported);
        const auto supported = runtime.read<cl_uchar>(m_supported, probes.size() * stride);
        for (std::size_t i = 0; i < probes.size(); ++i)
            all.push_back(spansOf(probes[i], std::span(supported).subspan(i * stride, stride)));
    }
    return all;
}

} // namespace houghscope
