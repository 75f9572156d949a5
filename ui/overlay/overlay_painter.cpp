#include "ui/overlay/overlay_painter.h"

#include "core/curve.h"
#include "core/geometry.h"
#include "core/kind.h"
#include "ui/overlay/labels.h"

#include <QPainter>
#include <QPainterPath>

#include <algorithm>
#include <map>

namespace houghscope {
namespace {

constexpr QColor rimColor(0, 0, 0, 190);
constexpr double penWidth = 2;
constexpr double rimWidth = 2;

void trace(const Painting& on, const Segment& segment)
{
    on.painter.drawLine(on.map(segment.from), on.map(segment.to));
}

void trace(const Painting& on, const EllipticArc& arc)
{
    const QPointF centre = on.map(arc.centre);
    const QPointF radii(arc.a * on.toTarget.m11(), arc.a * on.toTarget.m22());
    if (!on.visible.intersects(QRectF(centre - radii, centre + radii)))
        return;
    // This keeps a circle a circle in SVG.
    if (arc == EllipticArc{arc.centre, arc.a})
        on.painter.drawEllipse(centre, radii.x(), radii.y());
    else
        on.painter.drawPath(on.toTarget.map(curvePath(arc)));
    const double arm = 3.5 * on.weight;
    // A short arc's centre lies far from it, among other things.
    if (radii.x() > 4 * arm && arc.sweepDeg >= 180) {
        on.painter.drawLine(centre - QPointF(arm, 0), centre + QPointF(arm, 0));
        on.painter.drawLine(centre - QPointF(0, arm), centre + QPointF(0, arm));
    }
}

void trace(const Painting& on, const OverlayItem& item)
{
    if (!item.outline.isEmpty()) {
        if (const QPainterPath path = on.toTarget.map(item.outline); on.visible.intersects(path.controlPointRect()))
            on.painter.drawPath(path);
        return;
    }
    for (const Curve& curve : item.curves) {
        if (on.toTarget.type() > QTransform::TxScale)
            on.painter.drawPath(on.toTarget.map(curvePath(curve)));
        else
            std::visit([&](const auto& part) { trace(on, part); }, curve);
    }
}

void paintTrail(const Painting& on, const OverlayItem& item)
{
    QColor faded = itemColor(item);
    for (std::size_t i = 1; i < item.trail.size(); ++i) {
        faded.setAlphaF(static_cast<float>(i) / static_cast<float>(item.trail.size()));
        on.painter.setPen(QPen(faded, penWidth * on.weight, Qt::SolidLine, Qt::FlatCap));
        on.painter.drawLine(on.map(item.trail[i - 1]), on.map(item.trail[i]));
    }
}

/// Fainter the more there are, since together they would veil the picture.
void paintCourses(const Painting& on)
{
    const auto count =
        std::ranges::count_if(on.overlay.items, [](const OverlayItem& item) { return !item.course.empty(); });
    const int alpha = count > 12 ? 55 : 110;
    for (const OverlayItem& item : on.overlay.items) {
        QColor faint = itemColor(item);
        faint.setAlpha(item.emphasis == Emphasis::Selected ? 230 : alpha);
        on.painter.setPen(QPen(faint, on.weight, Qt::SolidLine, Qt::FlatCap));
        for (const Segment& segment : item.course)
            trace(on, segment);
    }
}

void paintRims(const Painting& on, double width)
{
    on.painter.setPen(QPen(rimColor, width, Qt::SolidLine, Qt::FlatCap));
    for (const OverlayItem& item : on.overlay.items)
        trace(on, item);
}

void paintRegions(const Painting& on)
{
    const RegionParams& regions = on.overlay.regions;
    if (regions.empty())
        return;
    QPainterPath ignored;
    if (!regions.included.empty())
        ignored.addRect(on.target);
    for (const Region& region : regions.included)
        ignored -= on.toTarget.map(regionPath(region));
    for (const Region& region : regions.excluded)
        ignored |= on.toTarget.map(regionPath(region));
    on.painter.fillPath(ignored, QColor(0, 0, 0, 120));
    for (const Region& region : regions.included)
        strokeWithRim(on.painter, on.toTarget.map(regionPath(region)), Qt::white, on.weight, Qt::DashLine);
    for (const Region& region : regions.excluded)
        strokeWithRim(on.painter, on.toTarget.map(regionPath(region)), Qt::white, on.weight, Qt::DotLine);
}

/// All rims go first, so that none cuts through another shape.
void paintShapes(const Painting& on)
{
    const bool crowded = isCrowded(on.overlay);
    const double width = (crowded ? 1 : penWidth) * on.weight;
    on.painter.setBrush(Qt::NoBrush);
    paintCourses(on);
    if (crowded) {
        on.painter.translate(on.weight, on.weight);
        paintRims(on, width);
        on.painter.translate(-on.weight, -on.weight);
    } else {
        paintRims(on, width + rimWidth * on.weight);
    }
    for (const OverlayItem& item : on.overlay.items) {
        paintTrail(on, item);
        const bool dashed = item.emphasis == Emphasis::Pinned || item.emphasis == Emphasis::Removed;
        on.painter.setPen(QPen(itemColor(item), width, dashed ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap));
        trace(on, item);
    }
}

void paintStrokes(const Painting& on, bool areFaint)
{
    for (const Stroke& stroke : on.overlay.strokes) {
        QColor faint = stroke.color;
        faint.setAlpha(120);
        if (stroke.isFaint && areFaint)
            on.painter.strokePath(on.toTarget.map(stroke.path), QPen(faint, on.weight));
        else if (!stroke.isFaint && !areFaint)
            strokeWithRim(on.painter, on.toTarget.map(stroke.path), stroke.color, 1.25 * penWidth * on.weight);
    }
}

void paintPoints(const Painting& on)
{
    on.painter.setPen(QPen(rimColor, on.weight));
    for (const Tag& point : on.overlay.points) {
        on.painter.setBrush(point.color);
        on.painter.drawEllipse(on.map(point.point), 4 * on.weight, 4 * on.weight);
    }
}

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
    const Painting painting{painter, overlay, target, toTarget, weight};
    paintRegions(painting);
    paintStrokes(painting, true);
    paintShapes(painting);
    paintStrokes(painting, false);
    paintPoints(painting);
    if (weight >= 1)
        paintLabels(painting);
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

QColor itemColor(const OverlayItem& item)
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

bool isCrowded(const Overlay& overlay)
{
    constexpr std::size_t crowd = 400;
    return overlay.items.size() > crowd;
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

} // namespace houghscope
