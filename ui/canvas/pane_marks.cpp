#include "ui/canvas/pane_marks.h"

#include "ui/overlay/plot.h"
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
    const double step = roundStep((last - first) * spacing / (to - from));

    std::vector<Tick> marks;
    for (auto i = static_cast<int>(std::ceil(first / step)); i * step <= last; ++i)
        marks.push_back({std::lerp(from, to, (i * step - first) / (last - first)), QString::number(i * step) + unit});
    return marks;
}

void setTextSize(QPainter& painter, double pixels)
{
    QFont font = painter.font();
    font.setPixelSize(qRound(pixels));
    painter.setFont(font);
}

void paintAxes(QPainter& painter, const Pane& pane, const Params& resolved)
{
    const QRectF shown = pane.box & pane.target;
    const Point first = pane.pointAt(shown.topLeft());
    const Point last = pane.pointAt(shown.bottomRight());
    const auto [across, down] = voteSpaceOf(pane.view.stage)->axes(pane.votes(resolved));
    const double weight = pane.weight;
    const QSizeF room = QSizeF(60, 14) * weight;
    setTextSize(painter, 10 * weight);
    for (const Tick& tick :
         ticks(shown.left(), shown.right(), across.at(first.x), across.at(last.x), 46 * weight, toQt(across.unit))) {
        painter.drawLine(QLineF(tick.position, shown.bottom(), tick.position, shown.bottom() + 3));
        painter.drawText(QRectF({tick.position - room.width() / 2, shown.bottom() + 4}, room), Qt::AlignHCenter,
                         tick.label);
    }
    for (const Tick& tick : ticks(shown.top(), shown.bottom(), down.at(first.y), down.at(last.y), 30 * weight, "")) {
        painter.drawLine(QLineF(shown.left() - 3, tick.position, shown.left(), tick.position));
        painter.drawText(QRectF({shown.left() - room.width() - 5, tick.position - room.height() / 2}, room),
                         Qt::AlignRight | Qt::AlignVCenter, tick.label);
    }
}

QString caption(const StageView& view)
{
    const QString text = toQt(stageSpec(view.stage).label);
    if (const VoteSpace* space = voteSpaceOf(view.stage))
        return text + "  ·  " + toQt(space->caption(view));
    return view.level > 0 ? text + QString("  ·  level %1").arg(view.level) : text;
}

} // namespace

void paintCaptionAndAxes(QPainter& painter, const Pane& pane, const Params& resolved)
{
    if (pane.box == pane.cell)
        return;
    painter.setClipRect(pane.cell);
    painter.setPen(theme::muted);
    const QRectF shown = pane.box & pane.target;
    setTextSize(painter, 12 * pane.weight);
    painter.drawText(
        shown.topLeft() - QPointF(0, 7 * pane.weight),
        painter.fontMetrics().elidedText(caption(pane.view), Qt::ElideRight, qRound(pane.cell.right() - shown.left())));
    if (isVotes(pane.view.stage))
        paintAxes(painter, pane, resolved);
}

std::optional<Point> peakOf(const Shape& shape, const Pane& pane, const Params& resolved)
{
    const Kind* kind = stageSpec(pane.view.stage).kind;
    return kind == &kindOf(shape) ? kind->voteSpace()->peakOf(shape, pane.votes(resolved)) : std::nullopt;
}

void paintPeaks(QPainter& painter, const Pane& pane, const Overlay& overlay, const Params& resolved)
{
    if (pane.view.rowsVoted < 1)
        return;
    const QTransform toWidget = pane.toWidget();
    for (const OverlayItem& item : overlay.items) {
        const auto peak = peakOf(item.shape, pane, resolved);
        if (!peak || item.emphasis == Emphasis::Removed || item.emphasis == Emphasis::Pinned)
            continue;
        const bool selected = item.emphasis == Emphasis::Selected;
        const double radius = (selected ? 11 : 8) * pane.weight;
        painter.setPen(QPen(selected ? QColor(Qt::white) : shapeColor(item.shape), (selected ? 2 : 1) * pane.weight));
        painter.drawEllipse(toWidget.map(toQt(*peak)), radius, radius);
    }
}

} // namespace houghscope
