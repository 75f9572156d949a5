#pragma once

#include "core/edges/features.h"
#include "core/runtime/device_list.h"
#include "kernels/segment/shared.h"

namespace houghscope {

/// Straight pieces of edge, with their ends listed by cell (kernels/segment/cell_lists.h).
struct SegmentPieces {
    Revision revision = 0;
    DeviceList<gpu::SegmentPiece> list;
    gpu::Level level{};
    bool hasPolarity = true;
    Size cells;
    Buffer heads;
    Buffer nexts;
};

/// See kernels/segment/trace.cl.
class SegmentTraceStage {
public:
    /// On the level of that `index`. Pieces shorter than `minLength` are left out, unless they may continue in the next
    /// strip.
    const SegmentPieces& run(Runtime& runtime, const Layout& layout, const Edges& edges, const Features& features,
                             int index, int gap, float minLength);

private:
    Memo<Revision, int, int, float> m_memo;
    Buffer m_seeds;
    Buffer m_bids;
    Buffer m_taken;
    DeviceList<gpu::SegmentTrace> m_traces;
    SegmentPieces m_output;
};

} // namespace houghscope
