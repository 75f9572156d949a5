#pragma once

#include "core/edges/edges.h"
#include "core/pipeline/render.h"

namespace houghscope {

/// Prepares edges and votes for the eye; see kernels/views/display.cl. A picture lasts until the next call.
class DisplayStage {
public:
    DevicePicture shrinkEdges(Runtime& runtime, const Edges& edges, const Layout& layout, int level, Size size);
    /// Without `measures`, they are as bright as they would be in the last picture that had it.
    DevicePicture toneVotes(Runtime& runtime, DevicePicture votes, Size size, bool measures);

private:
    Buffer m_acrossSums;
    Buffer m_sums;
    Buffer m_statistics;
    Buffer m_pooled;
    Buffer m_shown;
};

} // namespace houghscope
