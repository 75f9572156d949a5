#pragma once

#include "core/runtime/memo.h"
#include "core/runtime/runtime.h"
#include "kernels/common/shared.h"

namespace houghscope {

/// Where the levels of the pyramid lie in the buffers that they share; see gpu::Level.
struct Layout {
    Revision revision = 0;
    std::vector<gpu::Level> levels;
    Buffer table;
    std::size_t elements = 0;
    std::size_t bitWords = 0;

    const gpu::Level& full() const { return levels.front(); }
    Size size() const { return {full().width, full().height}; }
    int levelCount() const { return static_cast<int>(levels.size()); }
    int tileCount() const { return levels.back().endTile; }
};

/// How often a picture can be halved and still show a shape, counting the picture itself.
int maxLevelCount(Size size);

class LayoutStage {
public:
    const Layout& run(Runtime& runtime, Size size, int levelCount);

private:
    Memo<Size, int> m_memo;
    Layout m_output;
};

} // namespace houghscope
