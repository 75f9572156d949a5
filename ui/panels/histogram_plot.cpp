#include "ui/panels/histogram_plot.h"

#include "ui/theme.h"

#include <QPainter>

namespace houghscope {

HistogramPlot::HistogramPlot()
{
    setFixedHeight(72);
}

void HistogramPlot::setBins(const QString& caption, Bins bins)
{
    m_bins = std::move(bins);
    setAccessibleName(caption);
    update();
}

void HistogramPlot::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const QRectF area = QRectF(rect()) - QMarginsF(0, 4, 0, 18);
    const QRectF axis(0, area.bottom() + 2, width(), 16);
    painter.fillRect(area, theme::field);
    painter.setPen(theme::muted);
    painter.drawText(axis, Qt::AlignHCenter, accessibleName());
    if (m_bins.counts.empty())
        return;
    const Plot plot = Plot::of(area - QMarginsF(0, 4, 0, 0), m_bins.counts);
    painter.drawText(axis, Qt::AlignLeft, QString::number(m_bins.startOf(0), 'g', 5));
    painter.drawText(axis, Qt::AlignRight, QString::number(m_bins.startOf(plot.count), 'g', 5));
    for (std::size_t bin = 0; bin < plot.count; ++bin)
        painter.fillRect(plot.bar(bin, m_bins.counts[bin]), theme::accent.darker(125));
    painter.setPen(theme::text);
    painter.drawText(area - QMarginsF(4, 0, 0, 0), Qt::AlignTop, QString::number(plot.high, 'f', 0));
}

} // namespace houghscope
