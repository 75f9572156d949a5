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

class OverlayPainter : Painting {
public:
    explicit OverlayPainter(const Painting& painting)
        : Painting(painting)
    {
    }

    void paintRegions()
    {
        const RegionParams& regions = overlay.regions;
        if (regions.empty())
            return;
        QPainterPath ignored;
        if (!regions.included.empty())
            ignored.addRect(target);
        for (const Region& region : regions.included)
            ignored -= toTarget.map(regionPath(region));
        for (const Region& region : regions.excluded)
            ignored |= toTarget.map(regionPath(region));
        painter.fillPath(ignored, QColor(0, 0, 0, 120));
        for (const Region& region : regions.included)
            strokeWithRim(painter, toTarget.map(regionPath(region)), Qt::white, weight, Qt::DashLine);
        for (const Region& region : regions.excluded)
            strokeWithRim(painter, toTarget.map(regionPath(region)), Qt::white, weight, Qt::DotLine);
    }

    /// All rims go first, so that none cuts through another shape.
    void paintShapes()
    {
        const bool crowded = isCrowded(overlay);
        const double width = (crowded ? 1 : penWidth) * weight;
        painter.setBrush(Qt::NoBrush);
        paintCourses();
        if (crowded) {
            painter.translate(weight, weight);
            paintRims(width);
            painter.translate(-weight, -weight);
        } else {
            paintRims(width + rimWidth * weight);
        }
        for (const OverlayItem& item : overlay.items) {
            paintTrail(item);
            const bool dashed = item.emphasis == Emphasis::Pinned || item.emphasis == Emphasis::Removed;
            painter.setPen(QPen(itemColor(item), width, dashed ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap));
            trace(item);
        }
    }

    void paintStrokes(bool areFaint)
    {
        for (const Stroke& stroke : overlay.strokes) {
            QColor faint = stroke.color;
            faint.setAlpha(120);
            if (stroke.isFaint && areFaint)
                painter.strokePath(toTarget.map(stroke.path), QPen(faint, weight));
            else if (!stroke.isFaint && !areFaint)
                strokeWithRim(painter, toTarget.map(stroke.path), stroke.color, 1.25 * penWidth * weight);
        }
    }

    void paintPoints()
    {
        painter.setPen(QPen(rimColor, weight));
        for (const Tag& point : overlay.points) {
            painter.setBrush(point.color);
            painter.drawEllipse(map(point.point), 4 * weight, 4 * weight);
        }
    }

private:
    /// Fainter the more there are, since together they would veil the picture.
    void paintCourses()
    {
        const auto count =
            std::ranges::count_if(overlay.items, [](const OverlayItem& item) { return !item.course.empty(); });
        const int alpha = count > 12 ? 55 : 110;
        for (const OverlayItem& item : overlay.items) {
            QColor faint = itemColor(item);
            faint.setAlpha(item.emphasis == Emphasis::Selected ? 230 : alpha);
            painter.setPen(QPen(faint, weight, Qt::SolidLine, Qt::FlatCap));
            for (const Segment& segment : item.course)
                trace(segment);
        }
    }

    void paintRims(double width)
    {
        painter.setPen(QPen(rimColor, width, Qt::SolidLine, Qt::FlatCap));
        for (const OverlayItem& item : overlay.items)
            trace(item);
    }

    void trace(const OverlayItem& item)
    {
        if (!item.outline.isEmpty()) {
            if (const QPainterPath path = toTarget.map(item.outline); visible.intersects(path.controlPointRect()))
                painter.drawPath(path);
            return;
        }
        for (const Curve& curve : item.curves) {
            if (toTarget.type() > QTransform::TxScale)
                painter.drawPath(toTarget.map(curvePath(curve)));
            else
                std::visit([this](const auto& part) { trace(part); }, curve);
        }
    }

    void trace(const Segment& segment) { painter.drawLine(map(segment.from), map(segment.to)); }

    void trace(const EllipticArc& arc)
    {
        const QPointF centre = map(arc.centre);
        const QPointF radii(arc.a * toTarget.m11(), arc.a * toTarget.m22());
        if (!visible.intersects(QRectF(centre - radii, centre + radii)))
            return;
        // This keeps a circle a circle in SVG.
        if (arc == EllipticArc{arc.centre, arc.a})
            painter.drawEllipse(centre, radii.x(), radii.y());
        else
            painter.drawPath(toTarget.map(curvePath(arc)));
        const double arm = 3.5 * weight;
        // A short arc's centre lies far from it, among other things.
        if (radii.x() > 4 * arm && arc.sweepDeg >= 180) {
            painter.drawLine(centre - QPointF(arm, 0), centre + QPointF(arm, 0));
            painter.drawLine(centre - QPointF(0, arm), centre + QPointF(0, arm));
        }
    }

    void paintTrail(const OverlayItem& item)
    {
        QColor faded = itemColor(item);
        for (std::size_t i = 1; i < item.trail.size(); ++i) {
            faded.setAlphaF(static_cast<float>(i) / static_cast<float>(item.trail.size()));
            painter.setPen(QPen(faded, penWidth * weight, Qt::SolidLine, Qt::FlatCap));
            painter.drawLine(map(item.trail[i - 1]), map(item.trail[i]));
        }
    }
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
    const Painting painting{painter, overlay, target, toTarget, weight};
    OverlayPainter parts(painting);
    parts.paintRegions();
    parts.paintStrokes(true);
    parts.paintShapes();
    parts.paintStrokes(false);
    parts.paintPoints();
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
