#include "ui/panels/histogram_plot.h"

#include "ui/overlay/captions.h"
#include "ui/theme.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace houghscope {

HistogramPlot::HistogramPlot()
{
    setFixedHeight(72);
}

void HistogramPlot::setBars(Bars bars)
{
    m_bars = std::move(bars);
    setAccessibleName(m_bars.caption);
    update();
}

void HistogramPlot::setValues(const QString& caption, const std::vector<double>& values)
{
    const auto [from, step, counts] = binned(values);
    setBars({caption, counts, from, from + step * static_cast<double>(counts.size())});
}

void HistogramPlot::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const QRectF area = QRectF(rect()) - QMarginsF(0, 4, 0, 18);
    const QRectF axis(0, area.bottom() + 2, width(), 16);
    painter.fillRect(area, theme::field);
    painter.setPen(theme::muted);
    painter.drawText(axis, Qt::AlignHCenter, m_bars.caption);
    if (m_bars.counts.empty())
        return;
    painter.drawText(axis, Qt::AlignLeft, QString::number(m_bars.from, 'g', 5));
    painter.drawText(axis, Qt::AlignRight, QString::number(m_bars.to, 'g', 5));

    const double tallest = std::max(std::ranges::max(m_bars.counts), 1);
    const double pitch = area.width() / static_cast<double>(m_bars.counts.size());
    const double barWidth = pitch > 3 ? pitch - 1 : std::ceil(pitch);
    double left = area.left();
    for (const int count : m_bars.counts) {
        const double height = std::ceil((area.height() - 4) * count / tallest);
        painter.fillRect(QRectF(left, area.bottom() - height, barWidth, height), theme::accent.darker(125));
        left += pitch;
    }
}

} // namespace houghscope
