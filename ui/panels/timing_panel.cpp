#include "ui/panels/timing_panel.h"

#include "ui/theme.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace houghscope {
namespace {

constexpr int stageHeight = 17;
constexpr int margin = 12;
/// Of a new time, so that live figures can be read.
constexpr double newShare = 0.2;

} // namespace

void TimingPanel::add(const Result& result)
{
    if (std::exchange(m_find, result.params.find) != result.params.find)
        m_rows.clear();
    const bool live = std::exchange(m_frameIndex, result.frame.index) < result.frame.index && !m_rows.empty();
    const double share = live ? newShare : 1;
    for (Row& row : m_rows)
        row.ran = false;
    for (const StageTime& time : result.stageTimes) {
        const auto row = std::ranges::find(m_rows, time.stage, [](const Row& known) { return known.time.stage; });
        if (row == m_rows.end())
            m_rows.push_back({time});
        else
            *row = {{time.stage, std::lerp(row->time.milliseconds, time.milliseconds, share)}};
    }
    m_whole = std::lerp(m_whole, result.milliseconds, share);
    setMinimumHeight(static_cast<int>(m_rows.size() + 1) * stageHeight + margin);
    update();
}

void TimingPanel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    QRectF line(margin, 0, width() - 2 * margin, stageHeight);
    const auto write = [&](const QString& name, double milliseconds) {
        painter.drawText(line, Qt::AlignLeft | Qt::AlignVCenter, name);
        painter.drawText(line, Qt::AlignRight | Qt::AlignVCenter, QString::number(milliseconds, 'f', 2) + " ms");
        line.translate(0, stageHeight);
    };

    double longest = 1e-6;
    for (const Row& row : m_rows)
        longest = std::max(longest, row.time.milliseconds);
    for (const Row& row : m_rows) {
        QRectF bar = line - QMarginsF(120, 5, 72, 5);
        bar.setWidth(std::max(1.0, bar.width() * row.time.milliseconds / longest));
        painter.fillRect(bar, row.ran ? theme::accent.darker(125) : theme::line);
        painter.setPen(row.ran ? theme::text : theme::muted);
        write(toQt(row.time.stage), row.time.milliseconds);
    }
    line.translate(0, 4);
    painter.setPen(theme::line);
    painter.drawLine(line.topLeft() - QPointF(0, 2), line.topRight() - QPointF(0, 2));
    painter.setPen(theme::text);
    write("Whole run, on the host's clock", m_whole);
}

} // namespace houghscope
