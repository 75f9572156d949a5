#include "core/edges/pyramid.h"

#include <algorithm>

namespace houghscope {

const Pyramid& PyramidStage::run(Runtime& runtime, const Layout& layout, const GrayPicture& picture)
{
    m_output.revision = m_memo.update(layout.revision, picture.revision, [&] {
        runtime.enterStage("pyramid");
        m_output.full = picture.pixels;
        runtime.reserve(m_output.coarse, layout.levelCount() > 1 ? layout.elements : 0);
        for (int first = 1; first < layout.levelCount(); first += gpu::PyramidSteps) {
            const gpu::Level& level = layout.levels[first];
            const int across = runtime.isCpuVariant() ? 1 : divideUp(level.width, gpu::GpuTileWidth);
            runtime.launch({"edges/pyramid.cl", "shrink"}, across * divideUp(level.height, gpu::PyramidTileHeight),
                           m_output.full, layout.table, first, std::min(first + gpu::PyramidSteps, layout.levelCount()),
                           m_output.coarse);
        }
    });
    return m_output;
}

} // namespace houghscope
