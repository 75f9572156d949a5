#include "core/edges/equalize.h"

#include <algorithm>

namespace houghscope {

void countLevels(Runtime& runtime, const GrayPicture& picture, Buffer& histogram)
{
    runtime.reserveZeroed(histogram, gpu::GrayLevels * sizeof(cl_int));
    runtime.launch({"edges/equalize.cl", "countLevels"}, runtime.tileCount(picture.size), picture.pixels,
                   picture.size.width, picture.size.height, histogram);
}

const GrayPicture& EqualizeStage::run(Runtime& runtime, const GrayPicture& gray, const EqualizeParams& params)
{
    m_output.revision = m_memo.update(gray.revision, params, [&] {
        runtime.enterStage("equalize");
        m_output.size = gray.size;
        if (params.mode == Equalize::Off) {
            m_output.pixels = gray.pixels;
            return;
        }
        runtime.reserve(m_equalized, gray.size.area());
        if (params.mode == Equalize::Global)
            equalizeGlobally(runtime, gray);
        else
            equalizeLocally(runtime, gray, params);
        m_output.pixels = m_equalized;
    });
    return m_output;
}

void EqualizeStage::equalizeGlobally(Runtime& runtime, const GrayPicture& gray)
{
    countLevels(runtime, gray, m_histogram);
    runtime.reserve(m_tables, gpu::GrayLevels);
    runtime.launch({"edges/equalize.cl", "makeTable"}, 1, m_histogram, static_cast<int>(gray.size.area()), m_tables);
    runtime.launch({"edges/equalize.cl", "applyTable"}, runtime.tileCount(gray.size), gray.pixels, gray.size.width,
                   gray.size.height, m_tables, m_equalized);
}

void EqualizeStage::equalizeLocally(Runtime& runtime, const GrayPicture& gray, const EqualizeParams& params)
{
    const auto [width, height] = gray.size;
    const int cells = params.claheTiles;
    // As in OpenCV, both sides grow unless both divide evenly.
    const int growth = width % cells == 0 && height % cells == 0 ? 0 : 1;
    const Size cell{width / cells + growth, height / cells + growth};
    const int limit = std::max(1, static_cast<int>(params.claheClip * static_cast<double>(cell.area()) / 256));

    runtime.reserve(m_tables, Size{cells, cells}.area() * gpu::GrayLevels);
    runtime.launch({"edges/equalize.cl", "makeClaheTables"}, cells * cells, gray.pixels, width, height, cells, cell,
                   limit, m_tables);
    runtime.launch({"edges/equalize.cl", "applyClaheTables"}, runtime.tileCount(gray.size), gray.pixels, width, height,
                   cells, cell, m_tables, m_equalized);
}

} // namespace houghscope
