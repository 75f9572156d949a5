#include "core/edges/edge_points.h"

#include "core/edges/edge_finder.h"

#include <algorithm>
#include <utility>

namespace houghscope {

std::vector<EdgePoint> readEdgePoints(EdgeFinder& finder, int level)
{
    const Features& features = finder.features();
    const Edges& edges = finder.edges();
    const Runtime& runtime = finder.runtime();
    const int first = finder.layout().levels.at(level).offset;
    const auto count = static_cast<std::size_t>(runtime.read<cl_int>(edges.counts, 1, level).front());
    const auto pixels = runtime.read<cl_uint>(edges.points, count, first);
    const auto measures = runtime.read<cl_char4>(features.values, count, first);

    std::vector<std::pair<cl_uint, cl_char4>> rowByRow;
    rowByRow.reserve(count);
    for (std::size_t i = 0; i < count; ++i)
        rowByRow.emplace_back(pixels[i], measures[i]);
    std::ranges::sort(rowByRow, {}, [](const auto& entry) { return entry.first; });

    std::vector<EdgePoint> points;
    points.reserve(count);
    for (const auto& [pixel, measure] : rowByRow) {
        const Point normal{measure.s[0] / double{gpu::NormalScale}, measure.s[1] / double{gpu::NormalScale}};
        const double offset = measure.s[2] / double{gpu::OffsetScale};
        points.push_back({{(pixel & 0xffffU) + offset * normal.x, (pixel >> 16U) + offset * normal.y},
                          normal,
                          2.0 * (measure.s[3] & 127)});
    }
    return points;
}

} // namespace houghscope
