#include "ui/canvas/region_handles.h"

#include "core/geometry.h"
#include "ui/overlay/overlay_painter.h"
#include "ui/theme.h"

#include <QPainter>
#include <QPainterPath>

namespace houghscope {

std::vector<Point> handlesOf(const Region& region)
{
    if (region.shape == Region::Shape::Polygon)
        return region.points;
    const Point a = region.points.at(0);
    const Point b = region.points.at(1);
    if (region.shape == Region::Shape::Rectangle)
        return {a, {b.x, a.y}, {a.x, b.y}, b};
    const Point middle = 0.5 * (a + b);
    return {{a.x, middle.y}, {b.x, middle.y}, {middle.x, a.y}, {middle.x, b.y}};
}

Region withHandleMoved(Region region, std::size_t handle, Point offset)
{
    std::vector<Point>& points = region.points;
    switch (region.shape) {
    case Region::Shape::Polygon:
        points.at(handle) = points.at(handle) + offset;
        break;
    case Region::Shape::Rectangle:
        points.at(handle % 2).x += offset.x;
        points.at(handle / 2).y += offset.y;
        break;
    case Region::Shape::Ellipse:
        points.at(handle % 2) = points.at(handle % 2) + (handle < 2 ? Point{offset.x, 0} : Point{0, offset.y});
        break;
    }
    return region;
}

std::vector<Point> newCornersOf(const Region& region)
{
    const std::vector<Point>& corners = region.points;
    std::vector<Point> middles(region.shape == Region::Shape::Polygon ? corners.size() : 0);
    for (std::size_t side = 0; side < middles.size(); ++side)
        middles[side] = 0.5 * (corners[side] + corners[(side + 1) % corners.size()]);
    return middles;
}

Region withCornerAdded(Region region, std::size_t side)
{
    const Point corner = newCornersOf(region).at(side);
    region.points.insert(region.points.begin() + static_cast<std::ptrdiff_t>(side + 1), corner);
    return region;
}

bool canLoseCorner(const Region& region)
{
    return region.shape == Region::Shape::Polygon && region.points.size() > 3;
}

Region withoutCorner(Region region, std::size_t corner)
{
    region.points.erase(region.points.begin() + static_cast<std::ptrdiff_t>(corner));
    return region;
}

Region withCornerMerged(const Region& region, std::size_t corner, double tolerance)
{
    const std::vector<Point>& corners = region.points;
    const auto touches = [&](std::size_t ahead) {
        return distance(corners.at(corner), corners[(corner + ahead) % corners.size()]) <= tolerance;
    };
    return canLoseCorner(region) && (touches(1) || touches(corners.size() - 1)) ? withoutCorner(region, corner)
                                                                                : region;
}

Qt::CursorShape cursorOf(const Region& region, std::size_t handle)
{
    if (region.shape == Region::Shape::Polygon)
        return Qt::PointingHandCursor;
    if (region.shape == Region::Shape::Ellipse)
        return handle < 2 ? Qt::SizeHorCursor : Qt::SizeVerCursor;
    const Point outward = handlesOf(region).at(handle) - 0.5 * (region.points[0] + region.points[1]);
    return outward.x * outward.y > 0 ? Qt::SizeFDiagCursor : Qt::SizeBDiagCursor;
}

bool isNearOutline(const Region& region, const CanvasPoint& at)
{
    QPainterPathStroker stroker;
    stroker.setWidth(2 * at.tolerance());
    return stroker.createStroke(regionPath(region)).contains(toQt(at.point));
}

void paintHandles(QPainter& painter, const Pane& pane, const Region& region)
{
    const QTransform toWidget = pane.toWidget();
    painter.setClipRect(pane.box);
    strokeWithRim(painter, toWidget.map(regionPath(region)), Qt::white, 1.2);
    painter.setPen(theme::canvas);
    painter.setBrush(Qt::white);
    for (const Point handle : handlesOf(region))
        painter.drawRect(QRectF(toWidget.map(toQt(handle)) - QPointF(4, 4), QSizeF(8, 8)));
    for (const Point corner : newCornersOf(region)) {
        const QPointF centre = toWidget.map(toQt(corner));
        painter.drawEllipse(centre, 5, 5);
        painter.drawLine(centre - QPointF(3, 0), centre + QPointF(3, 0));
        painter.drawLine(centre - QPointF(0, 3), centre + QPointF(0, 3));
    }
}

} // namespace houghscope
