#include "core/shapes/segment/trace.h"

namespace houghscope {

const SegmentPieces& SegmentTraceStage::run(Runtime& runtime, const Layout& layout, const Edges& edges,
                                            const Features& features, int index, int gap, float minLength)
{
    m_output.revision = m_memo.update(features.revision, index, gap, minLength, [&] {
        runtime.enterStage("segments");
        const gpu::Level& level = m_output.level = layout.levels.at(index);
        const Size size{level.width, level.height};
        // A round's seeds lie on every eighth row or column.
        const int seedCapacity = divideUp(size.width, 8) * size.height + divideUp(size.height, 8) * size.width;
        const std::size_t capacity = size.area() / 8 + 256;
        m_output.hasPolarity = features.hasPolarity;
        m_output.cells = {divideUp(size.width, gpu::SegmentCell), divideUp(size.height, gpu::SegmentCell)};
        m_output.list.reset(runtime, capacity);
        runtime.reserve(m_output.heads, m_output.cells.area() * sizeof(cl_int));
        runtime.reserve(m_output.nexts, 2 * capacity * sizeof(cl_int));
        runtime.reserve(m_bids, (level.offset + size.area()) * sizeof(cl_int));
        runtime.reserve(m_taken, level.offset + size.area());
        runtime.reserve(m_seeds, sizeof(cl_int) * (gpu::ListHeader + gpu::SegmentRounds * seedCapacity));
        runtime.zero(m_seeds, sizeof(cl_int) * gpu::ListHeader);
        runtime.launch({"segment/seeds.cl", "listSeeds"}, runtime.listTeams(Team::Tile), edges.points, features.values,
                       edges.counts, level, index, m_bids, m_taken, static_cast<int>(m_output.cells.area()),
                       m_output.heads, seedCapacity, m_seeds);

        const int teams = runtime.listTeams(Team::Small);
        for (int round = 0; round < gpu::SegmentRounds; ++round) {
            // A trace that loses much of its length is traced afresh, while there is a round left to do it.
            const float minShare = round + 1 < gpu::SegmentRounds ? 0.75F : 0.0F;
            m_traces.reset(runtime, capacity);
            runtime.launch({"segment/trace.cl", "trace", Team::Small}, teams, edges.bits, features.values, edges.points,
                           level, features.hasPolarity, m_seeds, seedCapacity, round, gap, minLength, m_taken, m_bids,
                           m_traces.capacity(), m_traces.buffer());
            runtime.launch({"segment/settle.cl", "settle", Team::Small}, teams, edges.bits, features.values, level,
                           features.hasPolarity, gap, minLength, minShare, m_traces.buffer(), m_traces.capacity(),
                           m_bids, m_taken, m_output.list.capacity(), m_output.list.buffer(), m_output.cells,
                           m_output.heads, m_output.nexts);
        }
    });
    return m_output;
}

} // namespace houghscope
