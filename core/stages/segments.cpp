#include "core/stages/segments.h"

#include <algorithm>
#include <array>

namespace houghscope {
namespace {

struct Round {
    int spacing;
    int phase;
    float leastShare;
};

// The phases put seeds on both ends of every strip.
constexpr std::array rounds{Round{32, 0, 0.75F}, Round{8, 7, 0.75F}, Round{8, 3, 0.0F}};

} // namespace

void SegmentStage::run(Runtime& runtime, const Layout& layout, const Edges& edges, const Features& features, double gap,
                       float leastLength)
{
    // Longer gaps are bridged between pieces, where both sides vouch for the line.
    const int tracedGap = static_cast<int>(std::min(gap, 4.0));
    const Size cells{divideUp(layout.size().width, gpu::SegmentCell), divideUp(layout.size().height, gpu::SegmentCell)};
    const std::size_t capacity = layout.size().area() / 8 + 256;
    const int teams = runtime.listTeams(Team::Small);
    const Revision traced = m_traceMemo.update(features.revision, tracedGap, leastLength, [&] {
        runtime.enterStage("segments");
        const gpu::Level& full = layout.full();
        const std::size_t numbers = full.offset + layout.size().area();
        runtime.reserve(m_bids, numbers * sizeof(cl_int));
        runtime.reserve(m_taken, numbers);
        runtime.reserve(m_heads, cells.area() * sizeof(cl_int));
        runtime.reserve(m_nexts, 2 * capacity * sizeof(cl_int));
        m_pieces.reset(runtime, capacity);
        runtime.launch({"segment_trace.cl", "clearBids", Team::Small}, teams, edges.counts, full, m_bids, m_taken,
                       static_cast<int>(cells.area()), m_heads);
        for (int number = 1; const Round& round : rounds) {
            m_traces.reset(runtime, capacity);
            runtime.launch({"segment_trace.cl", "trace", Team::Small}, teams, edges.bits, features.values, edges.points,
                           edges.counts, full, features.hasPolarity, number++, round.spacing, round.phase, tracedGap,
                           leastLength, m_taken, m_bids, m_traces.capacity(), m_traces.buffer());
            runtime.launch({"segment_settle.cl", "settle", Team::Small}, teams, edges.bits, features.values, full,
                           tracedGap, leastLength, round.leastShare, m_traces.buffer(), m_traces.capacity(), m_bids,
                           m_taken, m_pieces.capacity(), m_pieces.buffer(), cells, m_heads, m_nexts);
        }
    });
    m_joinMemo.update(traced, gap, [&] {
        runtime.enterStage("segments");
        runtime.reserve(m_partners, 2 * capacity * sizeof(cl_int));
        m_joined.reset(runtime, capacity);
        // Pieces that meet at the end of a strip may each have lost a pixel there.
        const auto joinedGap = static_cast<float>(std::max(gap, 1.0) + 0.5);
        runtime.launch({"segment_join.cl", "choosePartners", Team::Small}, teams, m_pieces.buffer(),
                       m_pieces.capacity(), features.hasPolarity, joinedGap, cells, m_heads, m_nexts, m_partners);
        runtime.launch({"segment_join.cl", "walkChains", Team::Small}, teams, m_pieces.buffer(), m_pieces.capacity(),
                       features.hasPolarity, m_partners, leastLength, m_joined.capacity(), m_joined.buffer());
        m_joined.startReading(runtime);
    });
}

} // namespace houghscope
