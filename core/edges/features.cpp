#include "core/edges/features.h"

#include "core/edges/gradient_response.h"

namespace houghscope {

const Features& FeatureStage::run(Runtime& runtime, const Layout& layout, const Blurred& blurred, const Edges& edges,
                                  const GradientParams& gradient)
{
    m_output.revision = m_memo.update(edges.revision, [&] {
        runtime.enterStage("features");
        const GradientResponse response = gradientResponse(gradient);
        m_output.hasPolarity = gradient.source == EdgeSource::Canny;
        m_output.spread = response.spread;
        runtime.reserve(m_output.values, layout.elements * sizeof(cl_char4) + sizeof(cl_int16));
        runtime.launch({"edges/features.cl", "describe"}, runtime.listTeams(Team::Tile), blurred.pixels,
                       chromaAt(blurred.chromaOffset, gradient), edges.map, layout.table, layout.levelCount(),
                       edges.points, edges.counts, !m_output.hasPolarity, gradient.aperture,
                       gradient.aperture == 7 ? response.step / 16 : response.step, m_output.values);
    });
    return m_output;
}

} // namespace houghscope
