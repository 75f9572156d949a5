#pragma once

#include "core/runtime/device_list.h"
#include "core/stages/features.h"

namespace houghscope {

/// See kernels/segments.cl.
class SegmentStage {
public:
    /// Pieces shorter than `leastLength` are left out, unless they may continue in the next strip.
    void run(Runtime& runtime, const Layout& layout, const Edges& edges, const Features& features, int gap,
             float leastLength);
    /// Waits for the device.
    std::vector<gpu::SegmentPiece> pieces(Runtime& runtime) { return m_pieces.items(runtime); }

private:
    Memo<Revision, int, float> m_memo;
    Buffer m_bids;
    Buffer m_taken;
    DeviceList<gpu::SegmentTrace> m_traces;
    DeviceList<gpu::SegmentPiece> m_pieces;
};

} // namespace houghscope
