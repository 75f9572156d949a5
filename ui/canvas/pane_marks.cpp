#include "ui/canvas/pane_marks.h"

#include "ui/canvas/line_space.h"
#include "ui/theme.h"

#include <QPainter>

namespace houghscope {
namespace {

struct Tick {
    double position = 0;
    QString label;
};

/// Round values between two positions on the screen, at least `spacing` apart.
std::vector<Tick> ticks(double from, double to, double first, double last, double spacing, const QString& unit)
{
    if (!(last > first) || to <= from)
        return {};
    const double rough = (last - first) * spacing / (to - from);
    double step = std::pow(10, std::floor(std::log10(rough)));
    for (const double factor : {2.0, 2.5, 2.0})
        step *= step < rough ? factor : 1;

    std::vector<Tick> marks;
    for (auto i = static_cast<int>(std::ceil(first / step)); i * step <= last; ++i)
        marks.push_back({std::lerp(from, to, (i * step - first) / (last - first)), QString::number(i * step) + unit});
    return marks;
}

void paintAxes(QPainter& painter, const Pane& pane, const LineSpaceParams& lineSpace)
{
    const QRectF shown = pane.box & pane.target;
    Point first = pane.pointAt(shown.topLeft());
    Point last = pane.pointAt(shown.bottomRight());
    if (!pane.showsFrame()) {
        const LineSpace space(lineSpace, pane.space);
        first = {space.theta(first.x), space.rho(first.y)};
        last = {space.theta(last.x), space.rho(last.y)};
    }
    QFont font = painter.font();
    font.setPixelSize(10);
    painter.setFont(font);
    for (const Tick& tick : ticks(shown.left(), shown.right(), first.x, last.x, 46, pane.showsFrame() ? "" : "°")) {
        painter.drawLine(QLineF(tick.position, shown.bottom(), tick.position, shown.bottom() + 3));
        painter.drawText(QRectF(tick.position - 30, shown.bottom() + 4, 60, 14), Qt::AlignHCenter, tick.label);
    }
    for (const Tick& tick : ticks(shown.top(), shown.bottom(), first.y, last.y, 30, "")) {
        painter.drawLine(QLineF(shown.left() - 3, tick.position, shown.left(), tick.position));
        painter.drawText(QRectF(shown.left() - 65, tick.position - 7, 60, 14), Qt::AlignRight | Qt::AlignVCenter,
                         tick.label);
    }
}

QString caption(const StageView& view)
{
    QString text = stageLabel(view.stage);
    if (view.stage == Stage::LineVotes)
        return text + "  ·  θ across, ρ (px) down";
    if (view.stage == Stage::CircleVotes)
        return text + (view.radius ? QString("  ·  x, y (px) at radius %1").arg(*view.radius) : "  ·  x, y (px)");
    return view.level > 0 ? text + QString("  ·  level %1").arg(view.level) : text;
}

} // namespace

void paintCaptionAndAxes(QPainter& painter, const Pane& pane, const LineSpaceParams& lineSpace)
{
    if (pane.box == pane.cell)
        return;
    painter.setClipRect(pane.cell);
    painter.setPen(theme::muted);
    const QRectF shown = pane.box & pane.target;
    painter.drawText(shown.topLeft() - QPointF(0, 7), caption(pane.view));
    if (isVotes(pane.view.stage))
        paintAxes(painter, pane, lineSpace);
}

std::optional<Point> peakOf(const Shape& shape, const Pane& pane, const LineSpaceParams& lineSpace)
{
    if (const auto* line = std::get_if<Line>(&shape); line && pane.view.stage == Stage::LineVotes)
        return LineSpace(lineSpace, pane.space).cellOf(*line);
    const auto* circle = std::get_if<Circle>(&shape);
    if (!circle || pane.view.stage != Stage::CircleVotes)
        return std::nullopt;
    const double radius = pane.view.radius.value_or(circle->radius);
    return std::abs(radius - circle->radius) <= std::max(2.0, 0.05 * radius) ? std::optional(circle->centre)
                                                                             : std::nullopt;
}

void paintPeaks(QPainter& painter, const Pane& pane, const Overlay& overlay, const LineSpaceParams& lineSpace)
{
    const QTransform toWidget = pane.toWidget();
    for (const OverlayItem& item : overlay.items) {
        const auto peak = peakOf(item.shape, pane, lineSpace);
        if (!peak || item.emphasis == Emphasis::Removed || item.emphasis == Emphasis::Pinned)
            continue;
        const bool selected = item.emphasis == Emphasis::Selected;
        const double radius = selected ? 9 : 6;
        painter.setPen(QPen(selected ? QColor(Qt::white) : shapeColor(item.shape), selected ? 2 : 1));
        painter.drawEllipse(toWidget.map(toQt(*peak)), radius, radius);
    }
}

} // namespace houghscope
