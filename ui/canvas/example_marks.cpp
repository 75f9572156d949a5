#include "ui/canvas/example_marks.h"

#include "core/geometry/point_math.h"
#include "ui/overlay_painter.h"

#include <QPainterPath>
#include <QPen>

namespace houghscope {

Example drawnExample(Figure figure, const std::vector<Point>& points, const FindParams& find)
{
    if (figure == Figure::Circle)
        return Circle{0.5 * (points[0] + points[1]), distance(points[0], points[1]) / 2};
    return straightExample(points[0], points[1], find);
}

std::optional<Example> detectedExample(const Shape& shape, Size frame)
{
    if (const auto* circle = std::get_if<Circle>(&shape))
        return *circle;
    if (const auto* segment = std::get_if<Segment>(&shape))
        return *segment;
    const auto visible = clipToFrame(std::get<Line>(shape), frame);
    return visible ? std::optional<Example>(LineSpan{visible->from, visible->to}) : std::nullopt;
}

Shape outlineOf(const Example& example)
{
    const auto stretch = stretchOf(example);
    return stretch ? Shape(*stretch) : Shape(std::get<Circle>(example));
}

void paintExample(QPainter& painter, const Pane& pane, const Example& example, const QColor& color, Qt::PenStyle style)
{
    if (!pane.showsFrame())
        return;
    const QTransform toWidget = pane.toWidget();
    QPainterPath path;
    if (const auto stretch = stretchOf(example)) {
        path.moveTo(toWidget.map(toQt(stretch->from)));
        path.lineTo(toWidget.map(toQt(stretch->to)));
        path = QPainterPathStroker(QPen(color, 2 * markClearance, Qt::SolidLine, Qt::RoundCap))
                   .createStroke(path)
                   .simplified();
    } else {
        const auto& circle = std::get<Circle>(example);
        const double radius = circle.radius * pane.scale() + markClearance;
        path.addEllipse(toWidget.map(toQt(circle.centre)), radius, radius);
    }
    strokeWithRim(painter, path, color, 2, style);
}

} // namespace houghscope
