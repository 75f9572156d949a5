#include "ui/canvas/vote_marks.h"

#include "ui/overlay/label_room.h"
#include "ui/overlay/labels.h"
#include "ui/overlay/overlay_painter.h"
#include "ui/theme.h"

#include <QPainter>
#include <QPainterPath>

namespace houghscope {
namespace {

/// Light, to stand out from the votes, and apart for colour-blind eyes.
constexpr std::array pinColours{QColor(0x5c, 0xff, 0xb8), QColor(0xff, 0xf9, 0x7a), QColor(0x7c, 0xb8, 0xff),
                                QColor(0xff, 0x9a, 0x8a), QColor(0xff, 0xff, 0xff), QColor(0xd6, 0x9c, 0xff)};

QPainterPath pathOf(const Pane& pane, const std::vector<Curve>& curves)
{
    QPainterPath path;
    for (const Curve& curve : curves) {
        const auto* segment = std::get_if<Segment>(&curve);
        if (segment && !path.isEmpty() && path.currentPosition() == toQt(segment->from))
            path.lineTo(toQt(segment->to));
        else
            path.addPath(curvePath(curve));
    }
    return pane.toWidget().map(path);
}

void stroke(QPainter& painter, const Pane& pane, const std::vector<Curve>& curves)
{
    strokeWithRim(painter, pathOf(pane, curves), theme::evidence, 1.5 * pane.weight);
}

void paintVotes(QPainter& painter, const Pane& pane, const EdgePoint& voter, const Params& resolved, QColor colour)
{
    const VoteSpace& space = *voteSpaceOf(pane.view.stage);
    painter.strokePath(pathOf(pane, space.locusOf(voter, pane.votes(resolved))),
                       QPen(colour, 1.2 * pane.weight, Qt::DotLine));
    strokeWithRim(painter, pathOf(pane, space.votesOf(voter, pane.votes(resolved))), colour, 1.6 * pane.weight);
}

/// Thin and translucent, so that many add up where they cross.
void paintVotesInCrowd(QPainter& painter, const Pane& pane, const EdgePoint& voter, const Params& resolved,
                       QColor colour)
{
    colour.setAlpha(120);
    painter.strokePath(pathOf(pane, voteSpaceOf(pane.view.stage)->votesOf(voter, pane.votes(resolved))),
                       QPen(colour, pane.weight));
}

/// The perpendicular from the top-left pixel, and its angle.
void paintNormalForm(QPainter& painter, const Pane& pane, const Line& line)
{
    const double arcRadius = 46 * pane.weight / pane.scale();
    const Point normal = unitVector(line.thetaDeg);
    const Point foot = line.rho * normal;
    const QColor ink = pinColours[1];
    painter.save();
    painter.setClipRect(pane.cell);
    // The foot may lie outside the picture, where the line is then drawn on to.
    if (const auto outline = kindOf(line).outline(line, pane.space))
        painter.strokePath(pathOf(pane, {Segment{foot, nearestOn(std::get<Segment>(*outline), foot)}}),
                           QPen(ink, pane.weight, Qt::DotLine));
    strokeWithRim(painter,
                  pathOf(pane, {Segment{{}, foot}, Segment{{}, {1.4 * arcRadius, 0}},
                                EllipticArc{{}, arcRadius, arcRadius, 0, 0, line.thetaDeg}}),
                  ink, 1.6 * pane.weight);
    LabelRoom room(pane.box & pane.cell, pane.weight);
    const auto label = [&](Point at, const QString& text) {
        QRectF plate = room.keptInside(labelPlate(painter, pane.toWidget().map(toQt(at)), text, pane.weight));
        if (!room.isFree(plate))
            plate.translate(0, 1.3 * plate.height());
        room.take(plate);
        paintLabel(painter, plate.center(), text, ink, pane.weight);
    };
    label(1.7 * arcRadius * unitVector(std::min(line.thetaDeg, 90.0) / 2),
          QString("θ = %1°").arg(line.thetaDeg, 0, 'f', 0));
    label(0.7 * foot, QString("ρ = %1 px").arg(line.rho, 0, 'f', 0));
    painter.restore();
}

} // namespace

void paintVotesOf(QPainter& painter, const Pane& pane, const EdgePoint& voter, const Params& resolved)
{
    if (isVotes(pane.view.stage))
        paintVotes(painter, pane, voter, resolved, theme::evidence);
    else
        stroke(painter, pane, {EllipticArc{voter.position, 4 * pane.weight / pane.scale()}});
}

void paintCandidate(QPainter& painter, const Pane& pane, const Shape& shape, const Params& resolved)
{
    if (const auto* line = std::get_if<Line>(&shape))
        paintNormalForm(painter, pane, *line);
    if (const auto* match = std::get_if<Match>(&shape))
        strokeWithRim(painter, pane.toWidget().map(chainsPath(chainsOf(*match, resolved, pane.frame))), theme::evidence,
                      1.5 * pane.weight);
    else if (const auto outline = kindOf(shape).outline(shape, pane.space))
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

void paintPins(QPainter& painter, const Pane& pane, std::span<const std::vector<EdgePoint>> strokes,
               const Params& resolved)
{
    if (isVotes(pane.view.stage))
        painter.fillRect(pane.box, QColor(0, 0, 0, 120));
    for (std::size_t i = 0; i < strokes.size(); ++i) {
        const QColor colour = pinColours.at(i % pinColours.size());
        const bool isCrowd = strokes[i].size() > 1;
        const double dot = (isCrowd ? 3 : 4.5) * pane.weight;
        painter.setPen(QPen(Qt::black, pane.weight));
        painter.setBrush(colour);
        for (const EdgePoint& voter : strokes[i]) {
            if (isVotes(pane.view.stage) && voter.position.y + 0.5 <= pane.view.rowsVoted * pane.frame.height)
                (isCrowd ? paintVotesInCrowd : paintVotes)(painter, pane, voter, resolved, colour);
            if (pane.showsFrame())
                painter.drawEllipse(pane.toWidget().map(toQt(voter.position)), dot, dot);
        }
    }
}

void paintCrossing(QPainter& painter, const Pane& pane, const Crossing& crossing, std::size_t pinCount,
                   bool isExplained)
{
    if (!isVotes(pane.view.stage)) {
        if (const auto* line = std::get_if<Line>(&crossing.shape); line != nullptr && isExplained)
            paintNormalForm(painter, pane, *line);
        if (const auto outline = kindOf(crossing.shape).outline(crossing.shape, pane.space))
            painter.strokePath(pathOf(pane, {*outline}), QPen(Qt::white, 1.4 * pane.weight, Qt::DashLine));
        return;
    }
    const QPointF centre = pane.toWidget().map(toQt(crossing.cell));
    QPainterPath ring;
    ring.addEllipse(centre, 11 * pane.weight, 11 * pane.weight);
    strokeWithRim(painter, ring, Qt::white, 2 * pane.weight);
    const QString text = QString("%1 of %2 cross here").arg(crossing.voters).arg(pinCount);
    const QRectF shown = pane.box & pane.target;
    const double margin = labelPlate(painter, {}, text, pane.weight).width() / 2 + 2;
    const double rise = (centre.y() - shown.top() > 45 * pane.weight ? 28 : -28) * pane.weight;
    paintLabel(painter,
               {std::max(shown.left() + margin, std::min(centre.x(), shown.right() - margin)), centre.y() - rise}, text,
               Qt::white, pane.weight);
}

void paintScanLine(QPainter& painter, const Pane& pane, double rowsVoted)
{
    if (rowsVoted >= 1)
        return;
    const double top = rowsVoted * pane.space.height - 0.5;
    const QRectF waiting(QPointF(-0.5, top), QPointF(pane.space.width, pane.space.height));
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(0, 0, 0, 165));
    painter.drawPolygon(pane.toWidget().map(QPolygonF(waiting)));
    stroke(painter, pane, {Segment{{waiting.left(), top}, {waiting.right(), top}}});
}

} // namespace houghscope
