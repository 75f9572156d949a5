#include "ui/canvas/example_marks.h"

#include "core/geometry.h"
#include "ui/overlay/overlay_painter.h"
#include "ui/overlay/to_qt.h"

#include <QPainterPath>
#include <QPen>

namespace houghscope {

void paintExample(QPainter& painter, const Pane& pane, const Example& example, const QColor& color, Qt::PenStyle style)
{
    if (!pane.showsFrame())
        return;
    Curve outline = outlineOf(example);
    auto* arc = std::get_if<EllipticArc>(&outline);
    const bool isClosed = arc && arc->sweepDeg == 360;
    if (isClosed) {
        arc->a += markClearance / pane.scale();
        arc->b += markClearance / pane.scale();
    }
    QPainterPath path = pane.toWidget().map(curvePath(outline));
    if (!isClosed)
        path = QPainterPathStroker(QPen(color, 2 * markClearance, Qt::SolidLine, Qt::RoundCap))
                   .createStroke(path)
                   .simplified();
    strokeWithRim(painter, path, color, 2, style);
}

void paintGaps(QPainter& painter, const Pane& pane, const Gaps& gaps)
{
    if (!pane.showsFrame())
        return;
    QPainterPath path;
    for (const std::vector<Point>& polyline : gaps.polylines) {
        path.moveTo(toQt(polyline.front()));
        for (const Point point : polyline)
            path.lineTo(toQt(point));
    }
    strokeWithRim(painter, pane.toWidget().map(path), unwantedColor, 3, Qt::SolidLine);
}

} // namespace houghscope
