#pragma once

#include "core/evidence/finder.h"
#include "core/pipeline/display.h"

#include <span>

namespace houghscope {

/// Looks into the stages on demand: their pictures, values and statistics.
class StageReader {
public:
    /// `finders` are in the order of Shape.
    StageReader(EdgeFinder& edges, std::span<const std::unique_ptr<Finder>> finders)
        : m_edges(edges)
        , m_finders(finders)
    {
    }

    Size size(const StageView& view);
    DevicePicture picture(const StageView& view);
    /// As it is best drawn at this size. Votes in the making keep the brightness of the last complete ones shown.
    DevicePicture shown(const StageView& view, Size size);
    Plane<float> values(StageView view);
    const std::vector<EdgePoint>& edgePoints();
    Histogram grayLevels(const GrayPicture& picture);
    Histogram edgeStrengths(double highThreshold);

private:
    const gpu::Level& level(const StageView& view);
    Finder& finderOf(Stage stage) const;

    Warp sourceWarp(const StageView& view) const;
    DevicePicture gradientPicture(const gpu::Level& level);

    EdgeFinder& m_edges;
    std::span<const std::unique_ptr<Finder>> m_finders;
    Memo<Revision> m_pointMemo;
    std::vector<EdgePoint> m_points;
    DisplayStage m_display;
    Buffer m_strengths;
    Buffer m_histogram;
};

} // namespace houghscope
