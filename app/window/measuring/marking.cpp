#include "app/window/measuring/marking.h"

#include "core/analysis/calibration.h"

#include <algorithm>

namespace houghscope {
namespace {

bool appliesTo(const ScaleParams& scale, const Frame& frame)
{
    return scale.isSet() && !isMarkedElsewhere(scale, frame) && scale.pictureSize.value_or(frame.size) == frame.size;
}

} // namespace

void beginMarking(ScaleParams& scale, const Frame& frame)
{
    if (!appliesTo(scale, frame))
        scale = {{}, scale.unit, {}, {}, viewName(frame)};
    scale.pictureSize = frame.size;
}

void mirrorMarks(Params& params, Frame frame)
{
    const auto mirror = [&](Point& point) { point.x = frame.size.width - 1 - point.x; };
    for (auto* regions : {&params.regions.included, &params.regions.excluded}) {
        for (Region& region : *regions)
            std::ranges::for_each(region.points, mirror);
    }
    ScaleParams& scale = params.scale;
    if (!appliesTo(scale, frame))
        return;
    for (PlaneMark& mark : scale.plane)
        mirror(mark.picture);
    for (ScaleReference& reference : scale.references) {
        if (reference.at)
            mirror(*reference.at);
    }
    frame.isMirrored = !frame.isMirrored;
    if (!scale.markedOn.empty())
        scale.markedOn = viewName(frame);
}

} // namespace houghscope
