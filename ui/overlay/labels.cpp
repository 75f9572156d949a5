#include "ui/overlay/labels.h"

#include "core/curve.h"
#include "core/geometry.h"
#include "core/kind.h"
#include "ui/overlay/label_room.h"
#include "ui/overlay/overlay_painter.h"

#include <QPainter>
#include <QPainterPath>

#include <algorithm>

namespace houghscope {
namespace {

constexpr int maxLabels = 300;

QFont labelFont(QFont font, double weight)
{
    font.setPixelSize(qRound(12 * weight));
    font.setBold(true);
    return font;
}

QRectF markAt(const Painting& on, Point point)
{
    return {on.map(point) - QPointF(6, 6), QSizeF(12, 12)};
}

void paintWhereFree(const Painting& on, const QString& text, const QColor& ink, const QList<QPointF>& anchors,
                    LabelRoom& room)
{
    for (const QPointF anchor : anchors) {
        const QRectF plate = room.keptInside(labelPlate(on.painter, anchor, text, on.weight));
        if (on.visible.contains(anchor) && room.isFree(plate)) {
            room.take(plate);
            paintLabel(on.painter, plate.center(), text, ink, on.weight);
            return;
        }
    }
}

QPainterPath outlines(const Painting& on)
{
    QPainterPath all;
    for (const OverlayItem& item : on.overlay.items) {
        for (const Curve& curve : item.curves)
            all.addPath(on.toTarget.map(curvePath(curve)));
    }
    return all;
}

/// The middle of the line's longest run between other lines. At a crossing, its theta would read as the corner's.
Point farFromCorners(const Painting& on, const Segment& line)
{
    const Point along = line.to - line.from;
    std::vector<double> shares{0, 1};
    for (const OverlayItem& other : on.overlay.items) {
        if (!kindOf(other.shape).isUnbounded || other.curves.empty())
            continue;
        if (const auto corner = crossing(line, std::get<Segment>(other.curves.front())))
            shares.push_back(std::clamp(dot(*corner - line.from, along) / dot(along, along), 0.0, 1.0));
    }
    std::ranges::sort(shares);
    std::size_t widest = 1;
    for (std::size_t i = 2; i < shares.size(); ++i)
        widest = shares[i] - shares[i - 1] > shares[widest] - shares[widest - 1] ? i : widest;
    return line.from + (shares[widest] + shares[widest - 1]) / 2 * along;
}

/// The best first.
QList<QPointF> labelAnchors(const Painting& on, const OverlayItem& item)
{
    if (const auto* arc = std::get_if<EllipticArc>(&item.curves.front())) {
        if (!item.outline.isEmpty())
            return {on.map(arc->centre)};
        if (arc->sweepDeg < 360) {
            const auto [middle, outwards] = pointOn(*arc, 0.5);
            const QSizeF plate = labelPlate(on.painter, {}, item.label, on.weight).size() + QSizeF(6, 6);
            return {on.map(middle) + QPointF(outwards.x * plate.width(), outwards.y * plate.height()) / 2};
        }
        const Point axis = unitVector(arc->angleDeg);
        const double top = arc->centre.y - std::hypot(arc->a * axis.y, arc->b * axis.x);
        const QPointF above = on.map({arc->centre.x, top}) - QPointF(0, 11 * on.weight);
        const QPointF inside = on.map(arc->centre) + QPointF(0, 15 * on.weight);
        const QPointF below = 2 * on.map(arc->centre) - above;
        if (above.y() <= on.visible.top() + 8 * on.weight)
            return {below, inside};
        // Inside a small shape, the label would hide it. Inside a large one, it might pass for an inner ring's.
        return inside.y() - above.y() > 50 * on.weight ? QList{above, below, inside} : QList{above};
    }
    const Curve& longest = *std::ranges::max_element(
        item.curves, {}, [](const Curve& curve) { return lengthOf(std::get<Segment>(curve)); });
    return {
        on.map(kindOf(item.shape).isUnbounded ? farFromCorners(on, std::get<Segment>(longest)) : middleOf(longest))};
}

/// Away from the picture's middle first.
QList<QPointF> labelAnchors(const Painting& on, const Tag& tag)
{
    const QRectF mark = markAt(on, tag.point);
    const QSizeF clear = labelPlate(on.painter, {}, tag.text, on.weight).size() / 2 + mark.size();
    const QPointF at = mark.center();
    const QPointF down(0, std::copysign(clear.height(), at.y() - on.target.center().y()));
    const QPointF across(std::copysign(clear.width(), at.x() - on.target.center().x()), 0);
    return {at + down, at + across, at - down, at - across};
}

} // namespace

void paintLabels(const Painting& on)
{
    LabelRoom room(on.visible, on.weight);
    if (const QString& verdict = on.overlay.verdict; !verdict.isEmpty()) {
        const double large = 1.6 * on.weight;
        QRectF plate = labelPlate(on.painter, {}, verdict, large);
        plate.moveBottomRight(on.visible.bottomRight() - QPointF(8, 8) * on.weight);
        paintLabel(on.painter, plate.center(), verdict, gradeColor(on.overlay.grade), large);
        room.take(plate);
    }
    if (!on.overlay.summary.isEmpty()) {
        const double large =
            (labelPlate(on.painter, {}, on.overlay.summary, 1.5 * on.weight).width() < on.visible.width() ? 1.4 : 1) *
            on.weight;
        const QString text = QFontMetricsF(labelFont(on.painter.font(), large))
                                 .elidedText(on.overlay.summary, Qt::ElideRight, on.visible.width() - 32 * on.weight);
        QRectF plate = labelPlate(on.painter, {}, text, large);
        // In full screen, the counts take the bottom row.
        plate.moveCenter({on.visible.center().x(),
                          on.weight > 1 ? on.visible.top() + plate.height() : on.visible.bottom() - plate.height()});
        paintLabel(on.painter, plate.center(), text, Qt::white, large);
        room.take(plate);
    }
    for (const Tag& point : on.overlay.points) {
        if (!point.text.isEmpty() && room.takenCount() < maxLabels)
            paintWhereFree(on, point.text, point.color, labelAnchors(on, point), room);
    }
    if (!on.overlay.dimensions.empty() && !isCrowded(on.overlay))
        room.addStroke(outlines(on), RGB_MASK);
    for (const Tag& tag : on.overlay.tags)
        room.take(markAt(on, tag.point));
    paintDimensions(on.painter, on.overlay.dimensions, on.toTarget, on.weight, room);
    for (const OverlayItem& item : on.overlay.items) {
        if (!item.label.isEmpty() && !item.curves.empty() && room.takenCount() < maxLabels)
            paintWhereFree(on, item.label, itemColor(item), labelAnchors(on, item), room);
    }
    for (const Tag& tag : on.overlay.tags)
        paintWhereFree(on, tag.text, tag.color, labelAnchors(on, tag), room);
}

QRectF labelPlate(const QPainter& painter, QPointF centre, const QString& text, double weight)
{
    const QFontMetricsF metrics(labelFont(painter.font(), weight));
    QRectF plate(0, 0, metrics.horizontalAdvance(text) + 8 * weight, metrics.height() + 2 * weight);
    plate.moveCenter(centre);
    return plate;
}

void paintLabel(QPainter& painter, QPointF centre, const QString& text, const QColor& color, double weight)
{
    painter.save();
    painter.setFont(labelFont(painter.font(), weight));
    const QRectF plate = labelPlate(painter, centre, text, weight);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(16, 18, 22, 210));
    painter.drawRoundedRect(plate, 3 * weight, 3 * weight);
    painter.setPen(color);
    painter.drawText(plate, Qt::AlignCenter, text);
    painter.restore();
}

} // namespace houghscope
