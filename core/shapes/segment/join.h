#pragma once

#include "core/shapes/segment/trace.h"

namespace houghscope {

struct SegmentRules {
    float gap = 0;
    float minLength = 0;
    float strokeWidth = 0;

    bool operator==(const SegmentRules&) const = default;
};

/// Joins pieces into segments and pairs the sides of strokes; see kernels/segment/join.cl and segment/strokes.cl.
class SegmentJoinStage {
public:
    void run(Runtime& runtime, const Edges& edges, const Features& features, const SegmentPieces& pieces,
             const SegmentRules& rules);

    /// These wait for the device.
    std::span<const gpu::SegmentPiece> segments(Runtime& runtime) { return m_segments.items(runtime); }
    std::span<const gpu::SegmentPair> pairs(Runtime& runtime);
    int curvedCount() const { return m_segments.note(); }

private:
    void findPairs(Runtime& runtime);

    Memo<Revision, SegmentRules> m_memo;
    Size m_cells;
    float m_strokeWidth = 0;
    Buffer m_partners;
    Buffer m_heads;
    Buffer m_nexts;
    DeviceList<gpu::SegmentPiece> m_segments;
    DeviceList<gpu::SegmentPair> m_pairs;
};

} // namespace houghscope
