#include "ui/canvas/vote_marks.h"

#include "core/shapes/vote_space.h"
#include "ui/overlay/overlay_painter.h"
#include "ui/theme.h"

#include <QPainter>
#include <QPainterPath>

namespace houghscope {
namespace {

void stroke(QPainter& painter, const Pane& pane, const std::vector<Curve>& curves)
{
    QPainterPath path;
    for (const Curve& curve : curves)
        path.addPath(curvePath(curve));
    strokeWithRim(painter, pane.toWidget().map(path), theme::evidence, 1.5);
}

} // namespace

void paintVotesOf(QPainter& painter, const Pane& pane, const EdgePoint& voter, const Params& resolved)
{
    if (const VoteSpace* space = voteSpaceOf(pane.view.stage))
        stroke(painter, pane, space->votesOf(voter, {pane.view, pane.space, resolved}));
    else
        stroke(painter, pane, {EllipticArc{voter.position, 4 / pane.scale()}});
}

void paintCandidate(QPainter& painter, const Pane& pane, const Shape& shape)
{
    if (const auto outline = kindOf(shape).outline(shape, pane.space))
        stroke(painter, pane, {*outline});
}

void paintEdgePixels(QPainter& painter, const Pane& pane, std::span<const EdgePoint> edges)
{
    const QTransform toWidget = pane.toWidget();
    const double side = std::max(3.0, 0.6 * pane.scale());
    for (const EdgePoint& edge : edges) {
        const QPointF centre = toWidget.map(toQt(edge.position));
        painter.fillRect(QRectF(centre.x() - side / 2, centre.y() - side / 2, side, side), theme::evidence);
    }
}

} // namespace houghscope
