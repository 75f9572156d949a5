#include "core/shapes/segment/trace.h"

#include <algorithm>

namespace houghscope {

Revision SegmentStage::cut(EdgeFinder& edges, int index, float minLength)
{
    const Edges& found = edges.edges();
    const Features& features = edges.features();
    const Links& links = edges.links();
    return m_cutMemo.update(links.revision, index, minLength, [&] {
        Runtime& runtime = edges.runtime();
        const gpu::Level& level = edges.layout().levels.at(index);
        const std::size_t capacity = Size{level.width, level.height}.area() / 8 + 256;
        m_cells = {divideUp(level.width, gpu::SegmentCell), divideUp(level.height, gpu::SegmentCell)};
        runtime.enterStage("segments");
        m_pieces.reset(runtime, capacity);
        runtime.reserveZeroed(m_endHeads, m_cells.area() * sizeof(cl_int));
        runtime.reserve(m_endNexts, 2 * capacity * sizeof(cl_int));
        runtime.launch({"segment/pieces.cl", "cutStraight", Team::Medium}, runtime.listTeams(Team::Medium), level,
                       found.counts, index, found.points, features.values, features.hasPolarity, links.pairs, minLength,
                       m_pieces.capacity(), m_pieces.buffer(), m_cells, m_endHeads, m_endNexts);
    });
}

void SegmentStage::run(EdgeFinder& edges, const SegmentRules& rules)
{
    // The longer the gaps that are asked for, as between dashes, the shorter the pieces may be.
    const auto beyondUsual = std::max(rules.gap - static_cast<float>(KindParams<Segment>().gap), 0.0F);
    const float minPiece = std::max(float{gpu::ShortestPiece} - 2 * beyondUsual, 2.0F);
    const Buffer& bits = edges.edges().bits;
    const Features& features = edges.features();
    m_joinMemo.update(cut(edges, rules.level, std::min(rules.minLength, minPiece)), rules, [&] {
        Runtime& runtime = edges.runtime();
        const gpu::Level& level = edges.layout().levels.at(rules.level);
        const auto capacity = static_cast<std::size_t>(m_pieces.capacity());
        const int teams = runtime.listTeams(Team::Small);
        runtime.enterStage("segment joins");
        runtime.reserve(m_partners, 2 * capacity * sizeof(cl_int));
        runtime.reserve(m_middleHeads, m_cells.area() * sizeof(cl_int));
        runtime.reserve(m_middleNexts, capacity * sizeof(cl_int));
        m_segments.reset(runtime, capacity);
        m_pairs.reset(runtime, capacity / 4);

        // Where a chain was broken, a pixel may be lost.
        const float gap = std::max(rules.gap, 1.0F) + 0.5F;
        runtime.launch({"segment/join.cl", "choosePartners", Team::Small}, teams, m_pieces.buffer(),
                       m_pieces.capacity(), bits, features.values, level, features.hasPolarity, gap, m_cells,
                       m_endHeads, m_endNexts, m_partners, m_middleHeads);
        runtime.launch({"segment/join.cl", "walkChains", Team::Small}, teams, m_pieces.buffer(), m_pieces.capacity(),
                       features.hasPolarity, m_partners, rules.minLength, m_segments.capacity(), m_segments.buffer(),
                       m_cells, m_middleHeads, m_middleNexts);
        // Without polarity no edge is the opposite of another.
        m_strokeWidth = features.hasPolarity ? rules.strokeWidth : 0;
        findPairs(runtime);
        m_segments.startReading(runtime);
    });
}

void SegmentStage::findPairs(Runtime& runtime)
{
    if (m_strokeWidth > 0)
        runtime.launch({"segment/strokes.cl", "findPairs", Team::Small}, runtime.listTeams(Team::Small),
                       m_segments.buffer(), m_segments.capacity(), m_strokeWidth, m_cells, m_middleHeads, m_middleNexts,
                       m_pairs.capacity(), m_pairs.buffer());
    m_pairs.startReading(runtime);
}

TracedSegments SegmentStage::traced(Runtime& runtime)
{
    const std::span<const gpu::SegmentPiece> sides = m_segments.items(runtime);
    // With a wide stroke, each of many close segments faces many others.
    if (m_pairs.count() > m_pairs.capacity()) {
        m_pairs.reset(runtime, static_cast<std::size_t>(m_pairs.count()));
        findPairs(runtime);
    }
    return {sides, m_pairs.items(runtime), m_segments.note()};
}

} // namespace houghscope
