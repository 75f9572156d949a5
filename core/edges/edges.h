#pragma once

#include "core/edges/canny.h"

namespace houghscope {

/// See kernels/edges/edges.cl.
struct Edges {
    Revision revision = 0;
    Buffer map;
    Buffer points;
    Buffer bits;
    Buffer counts;
};

class EdgeStage {
public:
    const Edges& run(Runtime& runtime, const Layout& layout, const Pyramid& pyramid, const LinkedPixels& linked,
                     EdgeSource source, const RegionParams& regions);

private:
    Memo<Revision> m_layoutMemo;
    Memo<Revision, RegionParams> m_maskMemo;
    Memo<Revision, RegionParams> m_memo;
    Buffer m_mask;
    Edges m_output;
};

} // namespace houghscope
