#pragma once

#include "core/edges/edge_finder.h"

#include <memory>
#include <vector>

namespace houghscope {

/// A template's edges on one level of its pyramid, in full-size pixels from its hub.
struct ModelLevel {
    std::vector<EdgePoint> points;
    /// A few of them. Any leading part of these is spread over the whole outline.
    std::vector<EdgePoint> samples;
};

struct TemplateModel {
    std::vector<ModelLevel> levels;
    double radius = 0; ///< From the hub.
    double bounds = 0; ///< From the middle of the picture.
    double length = 0;
    std::shared_ptr<const LearntOutline> outline;
};

/// Finds the template's edges as `params` would find them in a frame, and keeps the strong ones. Throws ParamError if
/// it has too few.
TemplateModel learn(const Template& taught, const Params& params, EdgeFinder& edges);

} // namespace houghscope
