#pragma once

#include "core/runtime/device_list.h"
#include "core/stages/features.h"

namespace houghscope {

/// Traces straight pieces of edge and joins them end to end; see kernels/segment_trace.cl.
class SegmentStage {
public:
    /// Pieces shorter than `leastLength` are left out, unless they continue in the next strip.
    void run(Runtime& runtime, const Layout& layout, const Edges& edges, const Features& features, double gap,
             float leastLength);
    /// Waits for the device.
    std::vector<gpu::SegmentPiece> joined(Runtime& runtime) { return m_joined.items(runtime); }

private:
    Memo<Revision, int, float> m_traceMemo;
    Memo<Revision, double> m_joinMemo;
    Buffer m_bids;
    Buffer m_taken;
    Buffer m_heads;
    Buffer m_nexts;
    Buffer m_partners;
    DeviceList<gpu::SegmentTrace> m_traces;
    DeviceList<gpu::SegmentPiece> m_pieces;
    DeviceList<gpu::SegmentPiece> m_joined;
};

} // namespace houghscope
