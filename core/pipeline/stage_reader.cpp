#include "core/pipeline/stage_reader.h"

#include "core/calibration.h"
#include "core/edges/edge_points.h"
#include "core/edges/gradient_response.h"
#include "core/views.h"

#include <algorithm>

namespace houghscope {
namespace {

gpu::PlaneLayout planeOf(const gpu::Level& level)
{
    return {level.width, level.height, level.offset, 1, level.stride};
}

template <typename T>
Plane<float> readPlane(const Runtime& runtime, const DevicePicture& picture)
{
    const gpu::PlaneLayout& plane = picture.plane;
    const int span = (plane.width - 1) * plane.xStep + (plane.height - 1) * plane.yStep + 1;
    const std::vector<T> elements = runtime.read<T>(picture.data, span, plane.offset);
    Plane<float> result{picture.size(), {}};
    result.values.reserve(result.size.area());
    for (int y = 0; y < plane.height; ++y) {
        for (int x = 0; x < plane.width; ++x)
            result.values.push_back(static_cast<float>(elements[x * plane.xStep + y * plane.yStep]));
    }
    return result;
}

} // namespace

const gpu::Level& StageReader::level(const StageView& view)
{
    const Layout& layout = m_edges.layout();
    return layout.levels.at(hasLevels(view.stage) ? std::clamp(view.level, 0, layout.levelCount() - 1) : 0);
}

Warp StageReader::sourceWarp(const StageView& view) const
{
    return (view.isRectified ? showingWarp : correctingWarp)(m_edges.params(), m_edges.warp().frame);
}

Size StageReader::size(const StageView& view)
{
    if (view.stage == Stage::Source)
        return sourceWarp(view).size;
    const Size size{level(view).width, level(view).height};
    return isVotes(view.stage) ? finderOf(view.stage).voteCells(view).value_or(size) : size;
}

Finder& StageReader::finderOf(Stage stage) const
{
    return *m_finders[stageSpec(stage).kind->index()];
}

DevicePicture StageReader::gradientPicture(const gpu::Level& level)
{
    const Blurred& blurred = m_edges.blurred();
    const GradientParams& params = m_edges.params().gradient;
    const Size size{level.width, level.height};
    Runtime& runtime = m_edges.runtime();
    runtime.enterStage("gradient");
    runtime.reserve(m_strengths, size.area() * sizeof(cl_int));
    runtime.launch({"views/statistics.cl", "gradientStrengths"}, runtime.tileCount(size), blurred.pixels, level,
                   params.aperture, params.norm == Norm::L2, m_strengths);
    return {m_strengths, packed(size), gpu::PaintMagnitudes};
}

DevicePicture StageReader::picture(const StageView& view)
{
    const Size full = m_edges.warp().size;
    switch (view.stage) {
    case Stage::Gray:
        return {m_edges.gray().pixels, packed(full)};
    case Stage::Equalized:
        return {m_edges.equalized().pixels, packed(full)};
    case Stage::Blurred:
        return {m_edges.blurred().pixels, planeOf(level(view))};
    case Stage::Gradient:
        return gradientPicture(level(view));
    case Stage::Edges:
        return {m_edges.edges().map, planeOf(level(view)), gpu::PaintEdges};
    case Stage::Source:
        break;
    default:
        return finderOf(view.stage).votePicture(view);
    }
    const DeviceFrame& frame = m_edges.frame(sourceWarp(view));
    return {frame.pixels, packed(frame.size), gpu::PaintFrame, frame.format};
}

DevicePicture StageReader::shown(const StageView& view, Size size)
{
    DevicePicture whole = picture(view);
    if (isVotes(view.stage))
        return m_display.toneVotes(m_edges.runtime(), whole, size, view.rowsVoted >= 1);
    if (view.stage != Stage::Edges || (size.width >= whole.plane.width && size.height >= whole.plane.height))
        return whole;
    const Layout& layout = m_edges.layout();
    return m_display.shrinkEdges(m_edges.runtime(), m_edges.edges(), layout,
                                 std::clamp(view.level, 0, layout.levelCount() - 1), size);
}

Plane<float> StageReader::values(StageView view)
{
    if (view.stage == Stage::Source)
        view.stage = Stage::Gray;
    // The values are OpenCV's, while the picture also shows the faint edges that local thresholds add.
    const DevicePicture shown =
        view.stage == Stage::Edges ? DevicePicture{m_edges.plainEdges().map, planeOf(level(view))} : picture(view);
    return shown.holdsInts() ? readPlane<cl_int>(m_edges.runtime(), shown)
                             : readPlane<cl_uchar>(m_edges.runtime(), shown);
}

const std::vector<EdgePoint>& StageReader::edgePoints()
{
    m_pointMemo.update(m_edges.features().revision, [&] { m_points = readEdgePoints(m_edges, 0); });
    return m_points;
}

Histogram StageReader::grayLevels(const GrayPicture& picture)
{
    countLevels(m_edges.runtime(), picture, m_histogram);
    return {gpu::GrayLevels, m_edges.runtime().read<int>(m_histogram, gpu::GrayLevels)};
}

Histogram StageReader::edgeStrengths(double highThreshold)
{
    // A sample of the rows gives the same curve, and keeps live video quick.
    constexpr std::size_t sampledPixels = 200'000;
    const Blurred& blurred = m_edges.blurred();
    const GradientParams& params = m_edges.params().gradient;
    const gpu::Level& full = m_edges.layout().full();
    const int rowStep = static_cast<int>(m_edges.layout().size().area() / sampledPixels) | 1;
    const double maximum = std::max(255.0 * gradientResponse(params).step, 1.25 * highThreshold);

    Runtime& runtime = m_edges.runtime();
    runtime.reserveZeroed(m_histogram, gpu::GrayLevels * sizeof(cl_int));
    runtime.launch({"views/statistics.cl", "countRidges"},
                   runtime.tileCount({full.width, divideUp(full.height, rowStep)}), blurred.pixels, full,
                   params.aperture, params.norm == Norm::L2, static_cast<float>(maximum), rowStep, m_histogram);
    return {maximum, runtime.read<int>(m_histogram, gpu::GrayLevels)};
}

} // namespace houghscope
