#include "ui/canvas/example_marks.h"

#include "core/point_math.h"
#include "ui/overlay_painter.h"

#include <QPainterPath>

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
    QPainterPath path;
    if (const auto stretch = stretchOf(example)) {
        path.moveTo(toQt(stretch->from));
        path.lineTo(toQt(stretch->to));
    } else {
        const auto& circle = std::get<Circle>(example);
        path.addEllipse(toQt(circle.centre), circle.radius, circle.radius);
    }
    strokeWithRim(painter, pane.toWidget().map(path), color, 2.4, style);
}

} // namespace houghscope
