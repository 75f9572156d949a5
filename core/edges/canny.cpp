#include "core/edges/canny.h"

#include "core/edges/gradient_response.h"

namespace houghscope {

const LinkedPixels& CannyStage::run(Runtime& runtime, const Layout& layout, const Blurred& blurred,
                                    const Thresholds& thresholds, const GradientParams& gradient)
{
    m_output.revision = m_memo.update(blurred.revision, thresholds.revision, [&] {
        runtime.enterStage("canny");
        m_layoutMemo.update(layout.revision, [&] {
            runtime.reserveZeroed(m_output.classes, layout.elements);
            runtime.reserve(m_output.parents, layout.elements * sizeof(cl_int));
        });
        runtime.launch({"edges/canny.cl", "classify"}, layout.tileCount(), blurred.pixels,
                       chromaAt(thresholds.areLocal ? blurred.chromaOffset : 0, gradient), layout.table,
                       gradient.aperture, gradient.norm == Norm::L2, thresholds.areLocal, thresholds.limits,
                       m_output.classes, m_output.parents);
        runtime.launch({"edges/canny.cl", "link"}, runtime.isCpuVariant() ? layout.levelCount() : layout.tileCount(),
                       layout.table, m_output.classes, m_output.parents);
    });
    return m_output;
}

} // namespace houghscope
