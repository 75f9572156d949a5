#pragma once

#include "core/edges/features.h"

namespace houghscope {

/// Each edge's neighbours along its chain, on every level; see kernels/edges/links.cl.
struct Links {
    Revision revision = 0;
    Buffer pairs;
};

class LinkStage {
public:
    const Links& run(Runtime& runtime, const Layout& layout, const Edges& edges, const Features& features);

private:
    Memo<Revision> m_memo;
    Links m_output;
    cl::Event m_ready;
};

} // namespace houghscope
