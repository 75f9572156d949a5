#include "core/edges/edges.h"

#include "core/edges/region_mask.h"

namespace houghscope {

const Edges& EdgeStage::run(Runtime& runtime, const Layout& layout, const Pyramid& pyramid, const LinkedPixels& linked,
                            EdgeSource source, const RegionParams& regions)
{
    m_output.revision = m_memo.update(linked.revision, regions, [&] {
        runtime.enterStage("edges");
        m_layoutMemo.update(layout.revision, [&] {
            runtime.reserveZeroed(m_output.map, layout.elements);
            runtime.reserve(m_output.points, layout.elements * sizeof(cl_uint));
            runtime.reserve(m_output.bits, layout.bitWords * sizeof(cl_uint));
        });
        m_maskMemo.update(layout.revision, regions, [&] {
            if (regions.empty())
                runtime.reserve(m_mask, 0);
            else
                runtime.write(m_mask, drawRegionMask(layout, regions));
        });
        runtime.reserveZeroed(m_output.counts, gpu::MaxLevels * sizeof(cl_int));
        runtime.launch({"edges/edges.cl", "collect"}, layout.tileCount(), layout.table, linked.classes, linked.parents,
                       source == EdgeSource::Input, pyramid.full, !regions.empty(), m_mask, m_output.map,
                       m_output.points, m_output.bits, m_output.counts);
    });
    return m_output;
}

} // namespace houghscope
