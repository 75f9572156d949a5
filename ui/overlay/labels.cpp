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

class LabelPainter : Painting {
public:
    explicit LabelPainter(const Painting& painting)
        : Painting(painting)
    {
    }

    void paint()
    {
        LabelRoom room(visible, weight);
        if (const QString& verdict = overlay.verdict; !verdict.isEmpty()) {
            const double large = 1.6 * weight;
            QRectF plate = labelPlate(painter, {}, verdict, large);
            plate.moveBottomRight(visible.bottomRight() - QPointF(8, 8) * weight);
            paintLabel(painter, plate.center(), verdict, gradeColor(overlay.grade), large);
            room.take(plate);
        }
        if (!overlay.summary.isEmpty()) {
            const double large =
                (labelPlate(painter, {}, overlay.summary, 1.5 * weight).width() < visible.width() ? 1.4 : 1) * weight;
            const QString text = QFontMetricsF(labelFont(painter.font(), large))
                                     .elidedText(overlay.summary, Qt::ElideRight, visible.width() - 32 * weight);
            QRectF plate = labelPlate(painter, {}, text, large);
            // In full screen, the counts take the bottom row.
            plate.moveCenter({visible.center().x(),
                              weight > 1 ? visible.top() + plate.height() : visible.bottom() - plate.height()});
            paintLabel(painter, plate.center(), text, Qt::white, large);
            room.take(plate);
        }
        for (const Tag& point : overlay.points) {
            if (!point.text.isEmpty() && room.takenCount() < maxLabels)
                paintWhereFree(point.text, point.color, labelAnchors(point), room);
        }
        if (!overlay.dimensions.empty() && !isCrowded(overlay))
            room.addStroke(outlines(), RGB_MASK);
        for (const Tag& tag : overlay.tags)
            room.take(markAt(tag.point));
        paintDimensions(painter, overlay.dimensions, toTarget, weight, room);
        for (const OverlayItem& item : overlay.items) {
            if (!item.label.isEmpty() && !item.curves.empty() && room.takenCount() < maxLabels)
                paintWhereFree(item.label, itemColor(item), labelAnchors(item), room);
        }
        for (const Tag& tag : overlay.tags)
            paintWhereFree(tag.text, tag.color, labelAnchors(tag), room);
    }

private:
    QRectF markAt(Point point) const { return {map(point) - QPointF(6, 6), QSizeF(12, 12)}; }

    void paintWhereFree(const QString& text, const QColor& ink, const QList<QPointF>& anchors, LabelRoom& room)
    {
        for (const QPointF anchor : anchors) {
            const QRectF plate = room.keptInside(labelPlate(painter, anchor, text, weight));
            if (visible.contains(anchor) && room.isFree(plate)) {
                room.take(plate);
                paintLabel(painter, plate.center(), text, ink, weight);
                return;
            }
        }
    }

    QPainterPath outlines() const
    {
        QPainterPath all;
        for (const OverlayItem& item : overlay.items) {
            for (const Curve& curve : item.curves)
                all.addPath(toTarget.map(curvePath(curve)));
        }
        return all;
    }

    /// The best first.
    QList<QPointF> labelAnchors(const OverlayItem& item) const
    {
        if (const auto* arc = std::get_if<EllipticArc>(&item.curves.front())) {
            if (!item.outline.isEmpty())
                return {map(arc->centre)};
            if (arc->sweepDeg < 360) {
                const auto [middle, outwards] = pointOn(*arc, 0.5);
                const QSizeF plate = labelPlate(painter, {}, item.label, weight).size() + QSizeF(6, 6);
                return {map(middle) + QPointF(outwards.x * plate.width(), outwards.y * plate.height()) / 2};
            }
            const Point axis = unitVector(arc->angleDeg);
            const double top = arc->centre.y - std::hypot(arc->a * axis.y, arc->b * axis.x);
            const QPointF above = map({arc->centre.x, top}) - QPointF(0, 11 * weight);
            const QPointF inside = map(arc->centre) + QPointF(0, 15 * weight);
            if (above.y() <= visible.top() + 8 * weight)
                return {inside};
            // Inside a small shape, the label would hide it.
            return inside.y() - above.y() > 50 * weight ? QList{above, inside} : QList{above};
        }
        const Curve& longest = *std::ranges::max_element(
            item.curves, {}, [](const Curve& curve) { return lengthOf(std::get<Segment>(curve)); });
        return {map(kindOf(item.shape).isUnbounded ? farFromCorners(std::get<Segment>(longest)) : middleOf(longest))};
    }

    /// Away from the picture's middle first.
    QList<QPointF> labelAnchors(const Tag& tag) const
    {
        const QRectF mark = markAt(tag.point);
        const QSizeF clear = labelPlate(painter, {}, tag.text, weight).size() / 2 + mark.size();
        const QPointF at = mark.center();
        const QPointF down(0, std::copysign(clear.height(), at.y() - target.center().y()));
        const QPointF across(std::copysign(clear.width(), at.x() - target.center().x()), 0);
        return {at + down, at + across, at - down, at - across};
    }

    /// The middle of the line's longest run between other lines. At a crossing, its theta would read as the corner's.
    Point farFromCorners(const Segment& line) const
    {
        const Point along = line.to - line.from;
        std::vector<double> shares{0, 1};
        for (const OverlayItem& other : overlay.items) {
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
};

} // namespace

void paintLabels(const Painting& painting)
{
    LabelPainter(painting).paint();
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
