#include "core/edges/pyramid.h"

namespace houghscope {

const Pyramid& PyramidStage::run(Runtime& runtime, const Layout& layout, const GrayPicture& picture, EdgeSource source)
{
    m_output.revision = m_memo.update(layout.revision, picture.revision, source, [&] {
        runtime.enterStage("pyramid");
        m_output.full = picture.pixels;
        runtime.reserve(m_output.coarse, layout.levelCount() > 1 ? layout.elements : 0);
        gpu::Level fine{picture.size.width, picture.size.height, picture.size.width, 0, 0, 0, 0, 0, 0};
        for (std::size_t index = 1; index < layout.levels.size(); ++index) {
            const gpu::Level& coarse = layout.levels[index];
            const bool isFirst = index == 1;
            runtime.launch({"edges/pyramid.cl", "halve"}, coarse.endTile - coarse.firstTile,
                           isFirst ? m_output.full : m_output.coarse, fine, isFirst && source == EdgeSource::Input,
                           m_output.coarse, coarse);
            fine = coarse;
        }
    });
    return m_output;
}

} // namespace houghscope
