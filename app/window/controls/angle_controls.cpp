#include "app/window/controls/angle_controls.h"

#include "app/window/document.h"
#include "app/window/session/session.h"
#include "core/param_table.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/canvas_input.h"
#include "ui/overlay/labels.h"
#include "ui/overlay/overlay_painter.h"
#include "ui/panels/angle_drag.h"
#include "ui/theme.h"

#include <QPainter>
#include <QPainterPath>

namespace houghscope {
namespace {

std::optional<VoteAxis> thetaAxisOf(const Workspace& workspace, const Pane& pane)
{
    const VoteSpace* space = voteSpaceOf(pane.view.stage);
    if (!space)
        return std::nullopt;
    const VoteAxis across = space->axes(pane.votes(workspace.session.analysis()->result.resolved)).front();
    return across.isTheta ? std::optional(across) : std::nullopt;
}

std::optional<CanvasInput::Grip> gripAt(const Workspace& workspace, const CanvasPoint& at)
{
    const auto axis = thetaAxisOf(workspace, at.pane);
    if (!axis)
        return std::nullopt;
    const AngleDrag drag(workspace.document.params().angles, axis->at(at.point.x), at.tolerance() * axis->step);
    const bool takesEnd = drag.part() == AngleDrag::Part::Start || drag.part() == AngleDrag::Part::End;
    const bool isOnAxis = at.pane.toWidget().map(toQt(at.point)).y() > at.pane.box.bottom();
    // Once the votes are zoomed, a drag on them is needed for panning.
    if (!takesEnd && !isOnAxis && at.pane.target.width() > at.pane.box.width() + 1)
        return std::nullopt;
    return CanvasInput::Grip{takesEnd || isOnAxis ? Qt::SizeHorCursor : Qt::CrossCursor,
                             [&document = workspace.document, drag, step = axis->step](Point offset) {
                                 document.setParam("angles", toQt(anglesText(drag.movedBy(offset.x * step))));
                             }};
}

void paintRanges(QPainter& painter, const Pane& pane, const VoteAxis& axis, const std::vector<AngleRange>& ranges)
{
    const QRectF shown = pane.box & pane.target;
    const auto xOf = [&](double theta) { return pane.toWidget().map(QPointF(axis.cellOf(theta), 0)).x(); };
    QPainterPath leftOut;
    leftOut.addRect(shown);
    for (const AngleRange& range : ranges) {
        for (const double from : {range.from, range.from - 180}) {
            QPainterPath band;
            band.addRect(
                QRectF(QPointF(xOf(from), shown.top() - 1), QPointF(xOf(from + sweepOf(range)), shown.bottom() + 1)));
            leftOut -= band;
        }
    }
    painter.fillPath(leftOut, QColor(36, 39, 45, 170));
    for (const AngleRange& range : ranges) {
        for (const auto& [theta, side] : {std::pair{range.from, -1}, {range.to, 1}}) {
            painter.setPen(QPen(theme::accent, 1.5 * pane.weight));
            painter.drawLine(QLineF(xOf(theta), shown.top(), xOf(theta), shown.bottom()));
            paintLabel(painter, QPointF(xOf(theta), shown.top()) + QPointF(side * 21, 13) * pane.weight,
                       QString::number(theta) + "°", theme::accent, pane.weight);
        }
    }
}

} // namespace

AngleControls::AngleControls(const Workspace& workspace)
{
    workspace.input.addVoteGrips([workspace](const CanvasPoint& at) { return gripAt(workspace, at); });
    workspace.canvas.addLayer([workspace](QPainter& painter, const Pane& pane) {
        const std::vector<AngleRange>& ranges = workspace.document.params().angles;
        if (const auto axis = thetaAxisOf(workspace, pane); axis && !ranges.empty())
            paintRanges(painter, pane, *axis, ranges);
    });
}

} // namespace houghscope
