#include "ui/canvas/sketch.h"

#include "ui/overlay_painter.h"

#include <QPainter>
#include <QPainterPath>

namespace houghscope {

Point toTenths(Point point)
{
    return {std::round(10 * point.x) / 10, std::round(10 * point.y) / 10};
}

std::optional<std::vector<Point>> Sketch::add(Point point, double tolerance)
{
    const bool repeats =
        isStarted() && std::min(distance(point, m_points.front()), distance(point, m_points.back())) <= tolerance;
    if (!repeats)
        m_points.push_back(point);
    const bool complete = m_figure == Figure::Polygon ? repeats && m_points.size() >= 3 : m_points.size() == 2;
    if (!complete)
        return std::nullopt;
    return std::exchange(m_points, {});
}

void Sketch::paint(QPainter& painter, const Pane& pane, std::optional<Point> cursor) const
{
    if (!isStarted())
        return;
    QPolygonF points;
    for (const Point& point : m_points)
        points.append(pane.toWidget().map(toQt(point)));
    if (cursor)
        points.append(pane.toWidget().map(toQt(*cursor)));

    QPainterPath path;
    const QRectF box = QRectF(points.front(), points.back()).normalized();
    const double radius = QLineF(points.front(), points.back()).length() / 2;
    switch (m_figure) {
    case Figure::Rectangle:
        path.addRect(box);
        break;
    case Figure::Ellipse:
        path.addEllipse(box);
        break;
    case Figure::Circle:
        path.addEllipse(box.center(), radius, radius);
        break;
    case Figure::Polygon:
    case Figure::Line:
        path.addPolygon(points);
        break;
    }
    for (const QPointF& point : std::as_const(points))
        path.addEllipse(point, 2.5, 2.5);
    strokeWithRim(painter, path, Qt::white, 1.4);
}

} // namespace houghscope
