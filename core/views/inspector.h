#pragma once

#include "core/shapes/circle/finder.h"
#include "core/shapes/line/finder.h"
#include "core/views/render.h"

namespace houghscope {

/// Looks into the stages on demand: their pictures, values and statistics.
class Inspector {
public:
    Inspector(EdgeFinder& edges, LineFinder& lines, CircleFinder& circles)
        : m_edges(edges)
        , m_lines(lines)
        , m_circles(circles)
    {
    }

    Size size(const StageView& view);
    DevicePicture picture(const StageView& view);
    Plane<float> values(StageView view);
    const std::vector<EdgePoint>& edgePoints();
    Histogram grayLevels(const GrayPicture& picture);
    Histogram edgeStrengths(double highThreshold);

private:
    const gpu::Level& level(const StageView& view);
    std::vector<EdgePoint> readEdgePoints();
    DevicePicture gradientPicture(const gpu::Level& level);

    EdgeFinder& m_edges;
    LineFinder& m_lines;
    CircleFinder& m_circles;
    Memo<Revision> m_pointMemo;
    std::vector<EdgePoint> m_points;
    Buffer m_strengths;
    Buffer m_histogram;
};

} // namespace houghscope
