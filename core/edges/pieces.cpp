#include "core/edges/pieces.h"

#include "kernels/common/curves.h"

namespace houghscope {

const Pieces& PieceStage::run(Runtime& runtime, const Layout& layout, const Edges& edges, const Features& features,
                              const Links& links, std::size_t listScale)
{
    m_output.revision = m_memo.update(links.revision, [&] {
        runtime.enterStage("pieces");
        constexpr std::size_t header = gpu::ListHeader * sizeof(cl_int);
        // Unblurred noise needs about half of this.
        const std::size_t capacity = listScale * (layout.elements / 40 + 1024);
        std::size_t cells = 0;
        for (const gpu::Level& level : layout.levels)
            cells += 2 * Size{level.width / gpu::PieceCell + 1, level.height / gpu::PieceCell + 1}.area();
        m_output.capacity = static_cast<int>(capacity);
        runtime.reserve(m_spans, header + capacity * sizeof(gpu::Span));
        runtime.zero(m_spans, header);
        runtime.reserve(m_output.list, header + capacity * sizeof(gpu::Piece));
        runtime.reserveZeroed(m_output.cells, cells * sizeof(cl_int));

        const int teams = runtime.listTeams(Team::Medium);
        runtime.launch({"edges/pieces.cl", "cutChains", Team::Medium}, teams, layout.table, layout.levelCount(),
                       edges.counts, edges.points, features.values, features.hasPolarity, links.pairs,
                       m_output.capacity, m_spans);
        runtime.launch({"edges/pieces.cl", "samplePieces", Team::Medium}, teams, layout.table, edges.points,
                       features.values, features.hasPolarity, links.pairs, m_spans, m_output.capacity, m_output.list,
                       m_output.cells);
        m_ready = runtime.mark();
    });
    runtime.follow(m_ready);
    return m_output;
}

} // namespace houghscope
