#include "app/window/measuring/marking.h"

#include "app/window/controls/question.h"
#include "app/window/document.h"
#include "app/window/session/session.h"
#include "app/window/workspace.h"
#include "core/calibration.h"
#include "ui/overlay/to_qt.h"

#include <QFileInfo>

#include <algorithm>

namespace houghscope {
namespace {

bool appliesTo(const ScaleParams& scale, const Frame& frame)
{
    return scale.isSet() && !isMarkedElsewhere(scale, frame) && scale.pictureSize.value_or(frame.size) == frame.size;
}

} // namespace

void askToReplaceScale(const Workspace& workspace, const std::function<void()>& mark)
{
    const ScaleParams& scale = workspace.document.params().scale;
    if (!scale.isSet() || appliesTo(scale, workspace.session.analysis()->result.frame)) {
        mark();
        return;
    }
    const QString what = scale.plane.empty() ? "scale" : "plane";
    const QString where =
        scale.markedOn.empty() ? "a picture of another size" : QFileInfo(toQt(scale.markedOn)).fileName();
    ask(workspace, "Replace the " + what,
        "This replaces the " + what + " that was marked on " + where +
            ", since the window holds one at a time.\n\nTo keep that one too, cancel and choose Save work first.",
        {{"&Replace", QMessageBox::AcceptRole, mark}, cancelAnswer()});
}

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
