#pragma once

#include "core/edges/edge_finder.h"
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

/// See kernels/segment/pieces.cl.
class SegmentTraceStage {
public:
    /// On the level of that `index`.
    const SegmentPieces& run(EdgeFinder& edges, int index, float minLength);

private:
    Memo<Revision, int, float> m_memo;
    SegmentPieces m_output;
};

} // namespace houghscope
