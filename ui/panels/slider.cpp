#include "ui/panels/slider.h"

#include "ui/panels/histogram_plot.h"
#include "ui/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QStyle>

namespace houghscope {
namespace {

constexpr int inset = 8;

} // namespace

Slider::Slider()
    : QSlider(Qt::Horizontal)
{
    setFixedHeight(2 * inset);
    setFocusPolicy(Qt::StrongFocus);
}

void Slider::expectDistribution(double step)
{
    m_step = step;
    setFixedHeight(2 * inset + 10);
}

void Slider::setDistribution(Histogram histogram)
{
    m_distribution = std::move(histogram);
    update();
}

void Slider::setHollow(bool hollow)
{
    m_hollow = hollow;
    update();
}

void Slider::paintEvent(QPaintEvent* /*event*/)
{
    const int span = width() - 2 * inset;
    const QPointF handle(inset + QStyle::sliderPositionFromValue(minimum(), maximum(), value(), span),
                         height() - inset);
    const QRectF above(inset, 0, span, handle.y() - 1);

    QPainter painter(this);
    paintDistribution(painter, above, m_distribution, minimum() * m_step, maximum() * m_step, theme::line);
    painter.setClipRect(QRectF(handle.x(), 0, width(), height()));
    paintDistribution(painter, above, m_distribution, minimum() * m_step, maximum() * m_step,
                      theme::accent.darker(150));
    painter.setClipping(false);

    const QColor color = isEnabled() ? theme::text : theme::line;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme::line, 2, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(QLineF(inset, handle.y(), inset + span, handle.y()));
    if (hasFocus()) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme::accent.darker(140));
        painter.drawEllipse(handle, inset, inset);
    }
    painter.setPen(QPen(m_hollow ? theme::accent : color, 2));
    painter.setBrush(m_hollow ? theme::panel : color);
    painter.drawEllipse(handle, 4.5, 4.5);
}

void Slider::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton)
        return;
    setSliderDown(true);
    mouseMoveEvent(event);
}

void Slider::mouseMoveEvent(QMouseEvent* event)
{
    if (isSliderDown())
        setSliderPosition(
            QStyle::sliderValueFromPosition(minimum(), maximum(), event->pos().x() - inset, width() - 2 * inset));
}

void Slider::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    setSliderDown(false);
}

void Slider::wheelEvent(QWheelEvent* event)
{
    // Scrolling the panel must not change whatever passes under the mouse.
    if (hasFocus())
        QSlider::wheelEvent(event);
    else
        event->ignore();
}

} // namespace houghscope
