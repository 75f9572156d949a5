#pragma once

#include "core/edges/gray.h"
#include "core/edges/layout.h"

namespace houghscope {

struct Pyramid {
    Revision revision = 0;
    Buffer full;   ///< Level 0, with packed rows.
    Buffer coarse; ///< The other levels, by the layout.
};

class PyramidStage {
public:
    const Pyramid& run(Runtime& runtime, const Layout& layout, const GrayPicture& picture);

private:
    Memo<Revision, Revision> m_memo;
    Pyramid m_output;
};

} // namespace houghscope
