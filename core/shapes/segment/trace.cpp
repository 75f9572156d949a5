#include "core/shapes/segment/trace.h"

namespace houghscope {

const SegmentPieces& SegmentTraceStage::run(EdgeFinder& edges, int index, float minLength)
{
    const Links& links = edges.links();
    m_output.revision = m_memo.update(links.revision, index, minLength, [&] {
        Runtime& runtime = edges.runtime();
        const Edges& found = edges.edges();
        const Features& features = edges.features();

        const gpu::Level& level = m_output.level = edges.layout().levels.at(index);
        runtime.enterStage("segments");
        const Size size{level.width, level.height};
        const std::size_t capacity = size.area() / 8 + 256;
        m_output.hasPolarity = features.hasPolarity;
        m_output.cells = {divideUp(size.width, gpu::SegmentCell), divideUp(size.height, gpu::SegmentCell)};
        m_output.list.reset(runtime, capacity);
        runtime.reserveZeroed(m_output.heads, m_output.cells.area() * sizeof(cl_int));
        runtime.reserve(m_output.nexts, 2 * capacity * sizeof(cl_int));

        runtime.launch({"segment/pieces.cl", "cutStraight", Team::Medium}, runtime.listTeams(Team::Medium), level,
                       found.counts, index, found.points, features.values, m_output.hasPolarity, links.pairs, minLength,
                       m_output.list.capacity(), m_output.list.buffer(), m_output.cells, m_output.heads,
                       m_output.nexts);
    });
    return m_output;
}

} // namespace houghscope
