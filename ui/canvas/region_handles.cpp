#include "ui/canvas/region_handles.h"

#include "core/geometry/point_math.h"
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
    stroker.setWidth(2 * at.reach());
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
}

} // namespace houghscope
