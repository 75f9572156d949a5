#pragma once

#include "core/edges/links.h"

namespace houghscope {

/// The parts of chains that bend steadily, on every level; see kernels/edges/pieces.cl.
struct Pieces {
    Revision revision = 0;
    Buffer list;
    int capacity = 0;
    Buffer cells;
};

class PieceStage {
public:
    const Pieces& run(Runtime& runtime, const Layout& layout, const Edges& edges, const Features& features,
                      const Links& links, std::size_t listScale);

private:
    Memo<Revision> m_memo;

    Buffer m_spans;
    Pieces m_output;
    cl::Event m_ready;
};

} // namespace houghscope
