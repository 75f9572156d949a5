#include "core/shapes/segment/join.h"

#include "core/evidence/strokes.h"

#include <algorithm>

namespace houghscope {

void SegmentJoinStage::run(Runtime& runtime, const Edges& edges, const Features& features, const SegmentPieces& pieces,
                           const SegmentRules& rules)
{
    m_memo.update(pieces.revision, rules, [&] {
        runtime.enterStage("segment joins");
        const RawList& list = pieces.list;
        const auto capacity = static_cast<std::size_t>(list.capacity());
        const int teams = runtime.listTeams(Team::Small);
        runtime.reserve(m_partners, 2 * capacity * sizeof(cl_int));
        runtime.reserve(m_heads, pieces.cells.area() * sizeof(cl_int));
        runtime.reserve(m_nexts, capacity * sizeof(cl_int));
        m_segments.reset(runtime, capacity);
        m_pairs.reset(runtime, capacity / 4);
        // Pieces that meet at the end of a strip may each have lost a pixel there.
        const float gap = std::max(rules.gap, 1.0F) + 0.5F;
        runtime.launch({"segment/join.cl", "choosePartners", Team::Small}, teams, list.buffer(), list.capacity(),
                       edges.bits, features.values, pieces.level, pieces.hasPolarity, gap, pieces.cells, pieces.heads,
                       pieces.nexts, m_partners, m_heads);
        runtime.launch({"segment/join.cl", "walkChains", Team::Small}, teams, list.buffer(), list.capacity(),
                       pieces.hasPolarity, m_partners, rules.minLength, m_segments.capacity(), m_segments.buffer(),
                       pieces.cells, m_heads, m_nexts);
        m_cells = pieces.cells;
        // Without polarity no edge is the opposite of another.
        m_strokeWidth = pieces.hasPolarity ? rules.strokeWidth : 0;
        findPairs(runtime);
        m_segments.startReading(runtime);
    });
}

void SegmentJoinStage::findPairs(Runtime& runtime)
{
    if (m_strokeWidth > 0)
        runtime.launch({"segment/strokes.cl", "findPairs", Team::Small}, runtime.listTeams(Team::Small),
                       m_segments.buffer(), m_segments.capacity(), m_strokeWidth + static_cast<float>(strokeSpread),
                       static_cast<float>(strokeOverlap), m_cells, m_heads, m_nexts, m_pairs.capacity(),
                       m_pairs.buffer());
    m_pairs.startReading(runtime);
}

std::span<const gpu::SegmentPair> SegmentJoinStage::pairs(Runtime& runtime)
{
    // With a wide stroke, each of many close segments faces many others.
    if (m_pairs.count() > m_pairs.capacity() && m_segments.count() <= m_segments.capacity()) {
        m_pairs.reset(runtime, static_cast<std::size_t>(m_pairs.count()));
        findPairs(runtime);
    }
    return m_pairs.items(runtime);
}

} // namespace houghscope
