#include "ui/panels/slider.h"

#include "ui/theme.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>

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
    const QPointF handle(xOf(value()), height() - inset);
    QPainter painter(this);
    paintDistribution(painter);

    const QColor color = isEnabled() ? theme::text : theme::line;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme::line, 2, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(QLineF(inset, handle.y(), width() - inset, handle.y()));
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
    const double share = std::clamp((event->position().x() - inset) / (width() - 2 * inset), 0.0, 1.0);
    if (isSliderDown())
        setSliderPosition(minimum() + qRound((m_curved ? share * share : share) * (maximum() - minimum())));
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

double Slider::xOf(double position) const
{
    const double share = std::clamp((position - minimum()) / std::max(maximum() - minimum(), 1), 0.0, 1.0);
    return inset + (m_curved ? std::sqrt(share) : share) * (width() - 2 * inset);
}

/// On a logarithmic scale, so that a few shapes show beside a mass of noise. What passes the threshold is coloured.
void Slider::paintDistribution(QPainter& painter) const
{
    const std::vector<int>& counts = m_distribution.counts;
    if (counts.empty())
        return;
    const double base = height() - inset - 1;
    const double tallest = std::log1p(std::max(std::ranges::max(counts), 8));
    const double binWidth = m_distribution.max / m_step / static_cast<double>(counts.size());
    for (std::size_t bin = 0; bin < counts.size(); ++bin) {
        const double from = static_cast<double>(bin) * binWidth;
        const double left = std::floor(xOf(from));
        const double tall = base * std::log1p(counts[bin]) / tallest;
        if (from <= maximum())
            painter.fillRect(QRectF(left, base - tall, std::max(1.0, std::floor(xOf(from + binWidth)) - left), tall),
                             from + binWidth > value() ? theme::accent.darker(150) : theme::line);
    }
}

} // namespace houghscope
