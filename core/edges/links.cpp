#include "core/edges/links.h"

namespace houghscope {

const Links& LinkStage::run(Runtime& runtime, const Layout& layout, const Edges& edges, const Features& features)
{
    m_output.revision = m_memo.update(features.revision, [&] {
        runtime.enterStage("links");
        runtime.reserve(m_output.pairs, layout.elements * sizeof(cl_int2) + sizeof(cl_int16));
        runtime.launch({"edges/links.cl", "linkEdges", Team::Medium}, runtime.listTeams(Team::Medium), layout.table,
                       layout.levelCount(), edges.counts, edges.points, edges.bits, features.values,
                       features.hasPolarity, m_output.pairs);
        m_ready = runtime.mark();
    });
    // Several kinds start from them, each in its own queue.
    runtime.follow(m_ready);
    return m_output;
}

} // namespace houghscope
