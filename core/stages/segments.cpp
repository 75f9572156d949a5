#include "core/stages/segments.h"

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

void SegmentStage::run(Runtime& runtime, const Layout& layout, const Edges& edges, const Features& features, int gap,
                       float leastLength)
{
    m_memo.update(features.revision, gap, leastLength, [&] {
        runtime.enterStage("segments");
        const gpu::Level& full = layout.full();
        const std::size_t elements = full.offset + Size{full.stride, full.height + 1}.area();
        const std::size_t capacity = layout.size().area() / 4 + 256;
        const int teams = runtime.listTeams(Team::Small);
        runtime.reserve(m_bids, elements * sizeof(cl_int));
        runtime.reserve(m_taken, elements);
        m_pieces.reset(runtime, capacity);
        runtime.launch({"segments.cl", "clearBids", Team::Small}, teams, edges.points, edges.counts, full, m_bids,
                       m_taken);

        for (int number = 1; const Round& round : rounds) {
            m_traces.reset(runtime, capacity);
            runtime.launch({"segments.cl", "trace", Team::Small}, teams, edges.map, features.map, features.listed,
                           edges.points, edges.counts, full, features.hasPolarity, number++, round.spacing, round.phase,
                           gap, leastLength, m_taken, m_traces.capacity(), m_traces.buffer());
            runtime.launch({"segments.cl", "bid", Team::Small}, teams, edges.map, features.map, full,
                           features.hasPolarity, m_traces.buffer(), m_traces.capacity(), m_taken, m_bids);
            runtime.launch({"segments.cl", "settle", Team::Small}, teams, edges.map, features.map, full,
                           features.hasPolarity, gap, leastLength, round.leastShare, m_traces.buffer(),
                           m_traces.capacity(), m_bids, m_taken, m_pieces.capacity(), m_pieces.buffer());
        }
        m_pieces.startReading(runtime);
    });
}

} // namespace houghscope
