#include "ui/canvas/sketch.h"

#include "core/kind_tuning.h"
#include "ui/overlay/overlay_painter.h"

#include <QPainter>
#include <QPainterPath>

namespace houghscope {

Point toTenths(Point point)
{
    return {std::round(10 * point.x) / 10, std::round(10 * point.y) / 10};
}

std::size_t Sketch::pointCount() const
{
    return m_kind ? m_kind->tuning().drawing().pointCount : 2;
}

std::optional<std::vector<Point>> Sketch::add(Point point, double tolerance)
{
    const bool repeats =
        isStarted() && std::min(distance(point, m_points.front()), distance(point, m_points.back())) <= tolerance;
    if (!repeats)
        m_points.push_back(point);
    const bool complete =
        m_figure == Figure::Polygon ? repeats && m_points.size() >= 3 : m_points.size() == pointCount();
    if (!complete)
        return std::nullopt;
    return std::exchange(m_points, {});
}

void Sketch::paint(QPainter& painter, const Pane& pane, std::optional<Point> cursor) const
{
    if (!isStarted())
        return;
    std::vector<Point> given = m_points;
    if (cursor)
        given.push_back(*cursor);
    QPolygonF points;
    for (const Point& point : given)
        points.append(pane.toWidget().map(toQt(point)));

    QPainterPath path;
    const QRectF box = QRectF(points.front(), points.back()).normalized();
    if (m_kind && given.size() == pointCount())
        path = pane.toWidget().map(curvePath(outlineOf({*m_kind, m_kind->tuning().drawnThrough(given)})));
    else if (m_figure == Figure::Rectangle)
        path.addRect(box);
    else if (m_figure == Figure::Ellipse)
        path.addEllipse(box);
    else
        path.addPolygon(points);
    for (const QPointF& point : std::as_const(points))
        path.addEllipse(point, 2.5, 2.5);
    strokeWithRim(painter, path, Qt::white, 1.4);
}

} // namespace houghscope
