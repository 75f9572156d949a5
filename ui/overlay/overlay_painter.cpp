#include "ui/overlay/overlay_painter.h"

#include "core/curve.h"
#include "core/geometry.h"
#include "core/kind.h"
#include "ui/overlay/label_room.h"

#include <QPainter>
#include <QPainterPath>

#include <algorithm>
#include <map>

namespace houghscope {
namespace {

constexpr QColor rimColor(0, 0, 0, 190);
constexpr double penWidth = 2;
constexpr double rimWidth = 2;
/// Beyond this many shapes, wide pens hide the picture and cost more than finding the shapes did.
constexpr std::size_t crowd = 400;
constexpr int maxLabels = 300;

QFont labelFont(QFont font, double weight)
{
    font.setPixelSize(qRound(12 * weight));
    font.setBold(true);
    return font;
}

class OverlayPainter {
public:
    OverlayPainter(QPainter& painter, const Overlay& overlay, const QRectF& target, const QTransform& toTarget,
                   double weight)
        : m_painter(painter)
        , m_overlay(overlay)
        , m_target(target)
        , m_toTarget(toTarget)
        , m_visible(painter.hasClipping() ? painter.clipBoundingRect() & target : target)
        , m_weight(weight)
    {
    }

    void paintRegions()
    {
        const RegionParams& regions = m_overlay.regions;
        if (regions.empty())
            return;
        QPainterPath ignored;
        if (!regions.included.empty())
            ignored.addRect(m_target);
        for (const Region& region : regions.included)
            ignored -= m_toTarget.map(regionPath(region));
        for (const Region& region : regions.excluded)
            ignored |= m_toTarget.map(regionPath(region));
        m_painter.fillPath(ignored, QColor(0, 0, 0, 120));
        for (const Region& region : regions.included)
            strokeWithRim(m_painter, m_toTarget.map(regionPath(region)), Qt::white, m_weight, Qt::DashLine);
        for (const Region& region : regions.excluded)
            strokeWithRim(m_painter, m_toTarget.map(regionPath(region)), Qt::white, m_weight, Qt::DotLine);
    }

    /// All rims go first, so that none cuts through another shape.
    void paintShapes()
    {
        const bool crowded = m_overlay.items.size() > crowd;
        const double width = (crowded ? 1 : penWidth) * m_weight;
        m_painter.setBrush(Qt::NoBrush);
        paintCourses();
        if (crowded) {
            m_painter.translate(m_weight, m_weight);
            paintRims(width);
            m_painter.translate(-m_weight, -m_weight);
        } else {
            paintRims(width + rimWidth * m_weight);
        }
        for (const OverlayItem& item : m_overlay.items) {
            paintTrail(item);
            const bool dashed = item.emphasis == Emphasis::Pinned || item.emphasis == Emphasis::Removed;
            m_painter.setPen(QPen(color(item), width, dashed ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap));
            trace(item);
        }
    }

    void paintStrokes(bool areFaint)
    {
        for (const Stroke& stroke : m_overlay.strokes) {
            QColor faint = stroke.color;
            faint.setAlpha(120);
            if (stroke.isFaint && areFaint)
                m_painter.strokePath(m_toTarget.map(stroke.path), QPen(faint, m_weight));
            else if (!stroke.isFaint && !areFaint)
                strokeWithRim(m_painter, m_toTarget.map(stroke.path), stroke.color, 1.25 * penWidth * m_weight);
        }
    }

    void paintPoints()
    {
        m_painter.setPen(QPen(rimColor, m_weight));
        for (const Tag& point : m_overlay.points) {
            m_painter.setBrush(point.color);
            m_painter.drawEllipse(map(point.point), 4 * m_weight, 4 * m_weight);
        }
    }

    /// A label that would cover a stronger shape's is left out; zooming in makes room for it.
    void paintLabels()
    {
        LabelRoom room(m_visible, m_weight);
        if (const QString& verdict = m_overlay.verdict; !verdict.isEmpty()) {
            const double large = 1.6 * m_weight;
            QRectF plate = labelPlate(m_painter, {}, verdict, large);
            plate.moveBottomRight(m_visible.bottomRight() - QPointF(8, 8) * m_weight);
            paintLabel(m_painter, plate.center(), verdict, gradeColor(m_overlay.grade), large);
            room.take(plate);
        }
        if (!m_overlay.summary.isEmpty()) {
            const double large =
                (labelPlate(m_painter, {}, m_overlay.summary, 1.5 * m_weight).width() < m_visible.width() ? 1.4 : 1) *
                m_weight;
            const QString text = QFontMetricsF(labelFont(m_painter.font(), large))
                                     .elidedText(m_overlay.summary, Qt::ElideRight, m_visible.width() - 32 * m_weight);
            QRectF plate = labelPlate(m_painter, {}, text, large);
            // In full screen, the counts take the bottom row.
            plate.moveCenter({m_visible.center().x(),
                              m_weight > 1 ? m_visible.top() + plate.height() : m_visible.bottom() - plate.height()});
            paintLabel(m_painter, plate.center(), text, Qt::white, large);
            room.take(plate);
        }
        for (const Tag& point : m_overlay.points) {
            if (!point.text.isEmpty() && room.takenCount() < maxLabels)
                paintWhereFree(point.text, point.color, labelAnchors(point), room);
        }
        if (!m_overlay.dimensions.empty() && m_overlay.items.size() <= crowd)
            room.addStroke(outlines(), RGB_MASK);
        for (const Tag& tag : m_overlay.tags)
            room.take(markAt(tag.point));
        paintDimensions(m_painter, m_overlay.dimensions, m_toTarget, m_weight, room);
        for (const OverlayItem& item : m_overlay.items) {
            if (!item.label.isEmpty() && !item.curves.empty() && room.takenCount() < maxLabels)
                paintWhereFree(item.label, color(item), labelAnchors(item), room);
        }
        for (const Tag& tag : m_overlay.tags)
            paintWhereFree(tag.text, tag.color, labelAnchors(tag), room);
    }

private:
    static QColor color(const OverlayItem& item)
    {
        switch (item.emphasis) {
        case Emphasis::Selected:
            return Qt::white;
        case Emphasis::Pinned:
            return {0xe8, 0xe8, 0xe8};
        case Emphasis::Removed:
            return {0xff, 0x8a, 0x80};
        case Emphasis::Normal:
            break;
        }
        return item.color.value_or(shapeColor(item.shape));
    }

    QPointF map(Point point) const { return m_toTarget.map(toQt(point)); }

    QRectF markAt(Point point) const { return {map(point) - QPointF(6, 6), QSizeF(12, 12)}; }

    void paintWhereFree(const QString& text, const QColor& ink, const QList<QPointF>& anchors, LabelRoom& room)
    {
        for (const QPointF anchor : anchors) {
            const QRectF plate = room.keptInside(labelPlate(m_painter, anchor, text, m_weight));
            if (m_visible.contains(anchor) && room.isFree(plate)) {
                room.take(plate);
                paintLabel(m_painter, plate.center(), text, ink, m_weight);
                return;
            }
        }
    }

    /// Fainter the more there are, since together they would veil the picture.
    void paintCourses()
    {
        const auto count =
            std::ranges::count_if(m_overlay.items, [](const OverlayItem& item) { return !item.course.empty(); });
        const int alpha = count > 12 ? 55 : 110;
        for (const OverlayItem& item : m_overlay.items) {
            QColor faint = color(item);
            faint.setAlpha(item.emphasis == Emphasis::Selected ? 230 : alpha);
            m_painter.setPen(QPen(faint, m_weight, Qt::SolidLine, Qt::FlatCap));
            for (const Segment& segment : item.course)
                trace(segment);
        }
    }

    void paintRims(double width)
    {
        m_painter.setPen(QPen(rimColor, width, Qt::SolidLine, Qt::FlatCap));
        for (const OverlayItem& item : m_overlay.items)
            trace(item);
    }

    void trace(const OverlayItem& item)
    {
        if (!item.outline.isEmpty()) {
            if (const QPainterPath path = m_toTarget.map(item.outline); m_visible.intersects(path.controlPointRect()))
                m_painter.drawPath(path);
            return;
        }
        for (const Curve& curve : item.curves) {
            if (m_toTarget.type() > QTransform::TxScale)
                m_painter.drawPath(m_toTarget.map(curvePath(curve)));
            else
                std::visit([this](const auto& part) { trace(part); }, curve);
        }
    }

    void trace(const Segment& segment) { m_painter.drawLine(map(segment.from), map(segment.to)); }

    void trace(const EllipticArc& arc)
    {
        const QPointF centre = map(arc.centre);
        const QPointF radii(arc.a * m_toTarget.m11(), arc.a * m_toTarget.m22());
        if (!m_visible.intersects(QRectF(centre - radii, centre + radii)))
            return;
        // This keeps a circle a circle in SVG.
        if (arc == EllipticArc{arc.centre, arc.a})
            m_painter.drawEllipse(centre, radii.x(), radii.y());
        else
            m_painter.drawPath(m_toTarget.map(curvePath(arc)));
        const double arm = 3.5 * m_weight;
        // A short arc's centre lies far from it, among other things.
        if (radii.x() > 4 * arm && arc.sweepDeg >= 180) {
            m_painter.drawLine(centre - QPointF(arm, 0), centre + QPointF(arm, 0));
            m_painter.drawLine(centre - QPointF(0, arm), centre + QPointF(0, arm));
        }
    }

    void paintTrail(const OverlayItem& item)
    {
        QColor faded = color(item);
        for (std::size_t i = 1; i < item.trail.size(); ++i) {
            faded.setAlphaF(static_cast<float>(i) / static_cast<float>(item.trail.size()));
            m_painter.setPen(QPen(faded, penWidth * m_weight, Qt::SolidLine, Qt::FlatCap));
            m_painter.drawLine(map(item.trail[i - 1]), map(item.trail[i]));
        }
    }

    QPainterPath outlines() const
    {
        QPainterPath all;
        for (const OverlayItem& item : m_overlay.items) {
            for (const Curve& curve : item.curves)
                all.addPath(m_toTarget.map(curvePath(curve)));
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
                const QSizeF plate = labelPlate(m_painter, {}, item.label, m_weight).size() + QSizeF(6, 6);
                return {map(middle) + QPointF(outwards.x * plate.width(), outwards.y * plate.height()) / 2};
            }
            const Point axis = unitVector(arc->angleDeg);
            const double top = arc->centre.y - std::hypot(arc->a * axis.y, arc->b * axis.x);
            const QPointF above = map({arc->centre.x, top}) - QPointF(0, 11 * m_weight);
            const QPointF inside = map(arc->centre) + QPointF(0, 15 * m_weight);
            if (above.y() <= m_visible.top() + 8 * m_weight)
                return {inside};
            // Inside a small shape, the label would hide it.
            return inside.y() - above.y() > 50 * m_weight ? QList{above, inside} : QList{above};
        }
        const Curve& longest = *std::ranges::max_element(
            item.curves, {}, [](const Curve& curve) { return lengthOf(std::get<Segment>(curve)); });
        return {map(kindOf(item.shape).isUnbounded ? farFromCorners(std::get<Segment>(longest)) : middleOf(longest))};
    }

    /// Away from the picture's middle first.
    QList<QPointF> labelAnchors(const Tag& tag) const
    {
        const QRectF mark = markAt(tag.point);
        const QSizeF clear = labelPlate(m_painter, {}, tag.text, m_weight).size() / 2 + mark.size();
        const QPointF at = mark.center();
        const QPointF down(0, std::copysign(clear.height(), at.y() - m_target.center().y()));
        const QPointF across(std::copysign(clear.width(), at.x() - m_target.center().x()), 0);
        return {at + down, at + across, at - down, at - across};
    }

    /// The middle of the line's longest run between other lines. At a crossing, its theta would read as the corner's.
    Point farFromCorners(const Segment& line) const
    {
        const Point along = line.to - line.from;
        std::vector<double> shares{0, 1};
        for (const OverlayItem& other : m_overlay.items) {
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

    QPainter& m_painter;
    const Overlay& m_overlay;
    QRectF m_target;
    QTransform m_toTarget;
    QRectF m_visible;
    double m_weight;
};

} // namespace

QTransform pictureTransform(Size frame, const QRectF& target)
{
    return QTransform::fromTranslate(target.x(), target.y())
        .scale(target.width() / frame.width, target.height() / frame.height)
        .translate(0.5, 0.5);
}

void paintOverlay(QPainter& painter, const Overlay& overlay, const QRectF& target, double weight)
{
    paintOverlay(painter, overlay, target, pictureTransform(overlay.frame, target), weight);
}

void paintOverlay(QPainter& painter, const Overlay& overlay, const QRectF& target, const QTransform& toTarget,
                  double weight)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    OverlayPainter parts(painter, overlay, target, toTarget, weight);
    parts.paintRegions();
    parts.paintStrokes(true);
    parts.paintShapes();
    parts.paintStrokes(false);
    parts.paintPoints();
    if (weight >= 1)
        parts.paintLabels();
    painter.restore();
}

void paintOverlay(QPainter& painter, const Overlay& overlay)
{
    const double weight = std::max(1.0, std::max(overlay.frame.width, overlay.frame.height) / 1280.0);
    paintOverlay(painter, overlay, QRectF(0, 0, overlay.frame.width, overlay.frame.height), weight);
}

QColor shapeColor(const Shape& shape)
{
    return QColor::fromRgb(kindOf(shape).colour);
}

QColor classColor(std::string_view name, std::size_t index)
{
    static const std::map<std::string_view, QRgb> named{
        {"red", 0xff6b6b},   {"orange", 0xffa94d}, {"yellow", 0xffe94d},  {"green", 0x69db7c},
        {"cyan", 0x66e0e8},  {"blue", 0x74b3ff},   {"purple", 0xc197fc},  {"pink", 0xfaa2d1},
        {"brown", 0xc9a27e}, {"white", 0xf1f3f5},  {otherClass, 0x8a919a}};
    constexpr std::array<QRgb, 8> palette{0x56b4e9, 0xe69f00, 0x2fd6a0, 0xe58fc0,
                                          0xf0e442, 0x9d8cff, 0xff7a45, 0xc8d3dd};
    const auto own = named.find(name);
    return QColor::fromRgb(own != named.end() ? own->second : palette.at(index % palette.size()));
}

QPainterPath curvePath(const Curve& curve)
{
    QPainterPath path;
    if (const auto* segment = std::get_if<Segment>(&curve)) {
        path.moveTo(toQt(segment->from));
        path.lineTo(toQt(segment->to));
        return path;
    }
    const auto& arc = std::get<EllipticArc>(curve);
    const QRectF box(-arc.a, -arc.b, 2 * arc.a, 2 * arc.b);
    // Qt's angles turn from +x towards -y.
    path.arcMoveTo(box, -arc.startDeg);
    path.arcTo(box, -arc.startDeg, -arc.sweepDeg);
    return QTransform::fromTranslate(arc.centre.x, arc.centre.y).rotate(arc.angleDeg).map(path);
}

QPainterPath regionPath(const Region& region)
{
    QPainterPath path;
    if (region.shape == Region::Shape::Polygon) {
        QPolygonF corners;
        for (const Point& point : region.points)
            corners.append(toQt(point));
        path.addPolygon(corners);
        path.closeSubpath();
        return path;
    }
    const QRectF box = QRectF(toQt(region.points.at(0)), toQt(region.points.at(1))).normalized();
    if (region.shape == Region::Shape::Ellipse)
        path.addEllipse(box);
    else
        path.addRect(box);
    return path;
}

void strokeWithRim(QPainter& painter, const QPainterPath& path, const QColor& color, double width, Qt::PenStyle style)
{
    painter.strokePath(path, QPen(rimColor, width + std::max(rimWidth, width)));
    painter.strokePath(path, QPen(color, width, style));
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
