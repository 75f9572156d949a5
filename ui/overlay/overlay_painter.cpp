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
        const bool crowded = isCrowded(m_overlay);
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
            m_painter.setPen(QPen(itemColor(item), width, dashed ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap));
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

private:
    QPointF map(Point point) const { return m_toTarget.map(toQt(point)); }

    /// Fainter the more there are, since together they would veil the picture.
    void paintCourses()
    {
        const auto count =
            std::ranges::count_if(m_overlay.items, [](const OverlayItem& item) { return !item.course.empty(); });
        const int alpha = count > 12 ? 55 : 110;
        for (const OverlayItem& item : m_overlay.items) {
            QColor faint = itemColor(item);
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
        QColor faded = itemColor(item);
        for (std::size_t i = 1; i < item.trail.size(); ++i) {
            faded.setAlphaF(static_cast<float>(i) / static_cast<float>(item.trail.size()));
            m_painter.setPen(QPen(faded, penWidth * m_weight, Qt::SolidLine, Qt::FlatCap));
            m_painter.drawLine(map(item.trail[i - 1]), map(item.trail[i]));
        }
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
        paintLabels(painter, overlay, target, toTarget, weight);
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
