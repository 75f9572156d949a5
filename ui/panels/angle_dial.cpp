#include "ui/panels/angle_dial.h"

#include "core/geometry.h"
#include "ui/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace houghscope {
namespace {

constexpr double radius = 46;
constexpr QPointF centre(52, 62);
constexpr double reachDeg = 7;

} // namespace

AngleDial::AngleDial()
{
    setFixedSize(126, 112);
    setCursor(Qt::PointingHandCursor);
}

void AngleDial::setRanges(std::vector<AngleRange> ranges)
{
    m_ranges = std::move(ranges);
    update();
}

QPointF AngleDial::rimAt(double theta)
{
    return centre + radius * toQt(unitVector(theta - 90));
}

double AngleDial::thetaAt(QPointF position)
{
    return toDegrees(std::atan2(position.x() - centre.x(), centre.y() - position.y()));
}

void AngleDial::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF disc(centre - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius));
    painter.setPen(theme::line);
    painter.setBrush(theme::field);
    painter.drawEllipse(disc);
    for (int theta = 0; theta < 360; theta += 15)
        painter.drawLine(rimAt(theta), QLineF(rimAt(theta), centre).pointAt(theta % 45 == 0 ? 0.2 : 0.08));

    for (const AngleRange& range : m_ranges) {
        for (const double from : {range.from, range.from + 180}) {
            painter.setPen(theme::accent);
            painter.setBrush(theme::selection);
            // Qt's angles are sixteenths of a degree, anticlockwise from three o'clock.
            painter.drawPie(disc, qRound(16 * (90 - from)), qRound(-16 * sweepOf(range)));
            painter.setPen(Qt::NoPen);
            painter.setBrush(theme::text);
            for (const double end : {from, from + sweepOf(range)})
                painter.drawEllipse(rimAt(end), 3.5, 3.5);
        }
    }
    QFont small = font();
    small.setPixelSize(10);
    painter.setFont(small);
    painter.setPen(theme::muted);
    painter.drawText(rimAt(0) + QPointF(-3, -6), "0°");
    painter.drawText(rimAt(90) + QPointF(6, 4), "90°");
}

void AngleDial::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton)
        return;
    m_start = thetaAt(event->position());
    m_turned = 0;
    m_drag.emplace(m_ranges, m_start, reachDeg);
    emit held(true);
}

void AngleDial::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_drag)
        return;
    m_turned += std::remainder(thetaAt(event->position()) - m_start - m_turned, 360);
    emit edited(m_drag->movedBy(m_turned));
}

void AngleDial::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    if (std::exchange(m_drag, std::nullopt))
        emit held(false);
}

void AngleDial::mouseDoubleClickEvent(QMouseEvent* event)
{
    emit edited(AngleDrag(m_ranges, thetaAt(event->position()), reachDeg).others());
}

} // namespace houghscope
