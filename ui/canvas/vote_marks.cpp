#include "ui/canvas/vote_marks.h"

#include "ui/canvas/line_space.h"
#include "ui/overlay_painter.h"
#include "ui/theme.h"

#include <QPainter>
#include <QPainterPath>

namespace houghscope {
namespace {

void stroke(QPainter& painter, const Pane& pane, const QPainterPath& path)
{
    strokeWithRim(painter, pane.toWidget().map(path), theme::evidence, 1.5);
}

QPainterPath sinusoid(Point pixel, const LineSpaceParams& params, Size cells)
{
    constexpr int steps = 180;
    const LineSpace space(params, cells);
    QPolygonF curve;
    for (int step = 0; step <= steps; ++step)
        curve.append(toQt(space.voteOf(pixel, cells.width * static_cast<double>(step) / steps - 0.5)));
    QPainterPath path;
    path.addPolygon(curve);
    return path;
}

/// The rings hold every centre that the pixel could belong to; the gradient method votes only on the ray between them.
QPainterPath centres(const EdgePoint& voter, const CircleSpaceParams& params, std::optional<double> radius)
{
    const QPointF pixel = toQt(voter.position);
    const double smallest = radius.value_or(params.radiusMin.value_or(2));
    const double largest = radius.value_or(params.radiusMax.value_or(smallest));
    QPainterPath path;
    path.addEllipse(pixel, smallest, smallest);
    if (largest > smallest)
        path.addEllipse(pixel, largest, largest);
    for (const auto& [sign, ruledOutBy] : {std::pair{1.0, Polarity::Dark}, {-1.0, Polarity::Bright}}) {
        if (params.method != CircleMethod::Gradient || params.polarity == ruledOutBy)
            continue;
        path.moveTo(pixel);
        path.lineTo(pixel + sign * largest * toQt(voter.normal));
    }
    return path;
}

} // namespace

void paintVotesOf(QPainter& painter, const Pane& pane, const EdgePoint& voter, const Params& resolved)
{
    QPainterPath path;
    if (pane.view.stage == Stage::LineVotes)
        path = sinusoid({std::round(voter.position.x), std::round(voter.position.y)}, resolved.lineSpace, pane.space);
    else if (pane.view.stage == Stage::CircleVotes)
        path = centres(voter, resolved.circleSpace, pane.view.radius);
    else
        path.addEllipse(toQt(voter.position), 4 / pane.scale(), 4 / pane.scale());
    stroke(painter, pane, path);
}

void paintCandidate(QPainter& painter, const Pane& pane, const Shape& shape)
{
    QPainterPath path;
    if (const auto* circle = std::get_if<Circle>(&shape)) {
        path.addEllipse(toQt(circle->centre), circle->radius, circle->radius);
    } else if (const auto visible = clipToFrame(std::get<Line>(shape), pane.space)) {
        path.moveTo(toQt(visible->from));
        path.lineTo(toQt(visible->to));
    }
    stroke(painter, pane, path);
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
