#pragma once

#include "core/edges/edge_finder.h"
#include "core/runtime/device_list.h"
#include "core/shapes/segment/selection.h"

namespace houghscope {

struct SegmentRules {
    int level = 0; ///< Of the pyramid, in whose pixels the rest is.
    float gap = 0;
    float minLength = 0;
    float strokeWidth = 0;

    bool operator==(const SegmentRules&) const = default;
};

/// Cuts the chains into straight pieces, joins those, and pairs the sides of strokes; see kernels/segment/.
class SegmentStage {
public:
    void run(EdgeFinder& edges, const SegmentRules& rules);
    /// Waits for the device.
    TracedSegments traced(Runtime& runtime);

private:
    Revision cut(EdgeFinder& edges, int index, float minLength);
    void findPairs(Runtime& runtime);

    Memo<Revision, int, float> m_cutMemo;
    Memo<Revision, SegmentRules> m_joinMemo;
    Size m_cells;
    float m_strokeWidth = 0;
    Buffer m_partners;
    /// The ends of the pieces and the middles of the segments, by cell; see kernels/segment/cell_lists.h.
    Buffer m_endHeads;
    Buffer m_endNexts;
    Buffer m_middleHeads;
    Buffer m_middleNexts;
    DeviceList<gpu::SegmentPiece> m_pieces;
    DeviceList<gpu::SegmentPiece> m_segments;
    DeviceList<gpu::SegmentPair> m_pairs;
};

} // namespace houghscope
