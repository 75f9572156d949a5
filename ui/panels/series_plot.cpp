#include "ui/panels/series_plot.h"

#include "core/text.h"
#include "ui/overlay/labels.h"
#include "ui/overlay/motion.h"
#include "ui/overlay/overlay_painter.h"
#include "ui/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>
#include <QtMath>

#include <algorithm>
#include <cmath>

namespace houghscope {
namespace {

constexpr QColor faultColor(0xff, 0x7a, 0x5c);
constexpr double padding = 7;

} // namespace

void SeriesPlot::Series::put(std::int64_t index, double value)
{
    values.resize(std::max(std::ssize(values), index + 1), std::nan(""));
    values[index] = value;
}

double SeriesPlot::Series::at(std::int64_t index) const
{
    return index >= 0 && index < std::ssize(values) ? values[index] : std::nan("");
}

QString SeriesPlot::Series::named(double value) const
{
    return (QString::number(value, 'g', isCount ? 9 : 5) + ' ' + (value == 1 ? nameOfOne : name) + unit).trimmed();
}

SeriesPlot::SeriesPlot()
{
    setObjectName("run-plot");
    setAccessibleName("Plot of all frames");
    setAccessibleDescription("Click to go to a frame. The arrows step; Page Up and Page Down go to the next change");
    setFixedHeight(104);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::PointingHandCursor);
}

void SeriesPlot::setSeries(std::vector<Series> series, std::int64_t frameCount, std::map<std::int64_t, QString> faults)
{
    m_series = std::move(series);
    m_faults = std::move(faults);
    m_frameCount = std::max<std::int64_t>(frameCount, 1);
    m_low = m_high = std::nan("");
    for (const Series& one : m_series) {
        for (const double value : one.values) {
            m_low = std::fmin(m_low, one.isCount ? 0 : value);
            m_high = std::fmax(m_high, value);
        }
        for (const std::optional<double>& limit : {one.min, one.max}) {
            m_low = std::fmin(m_low, limit.value_or(m_low));
            m_high = std::fmax(m_high, limit.value_or(m_high));
        }
    }
    m_low = std::isnan(m_low) ? 0 : m_low;
    m_high = m_high > m_low ? m_high : m_low + 1;
    update();
}

void SeriesPlot::setNamer(std::function<QString(std::int64_t)> name)
{
    m_name = std::move(name);
}

void SeriesPlot::setTimes(std::vector<double> seconds)
{
    if (seconds.size() < m_seconds.size())
        m_fitted.reset();
    m_seconds = std::move(seconds);
}

void SeriesPlot::setFit(int degree)
{
    m_degree = degree;
    m_fitted = degree > 0 ? m_fitted : std::nullopt;
    update();
}

double SeriesPlot::timeOf(std::int64_t index) const
{
    if (m_seconds.empty())
        return static_cast<double>(index);
    if (index < std::ssize(m_seconds))
        return m_seconds[index];
    // A run that is under way will go on at the same rate.
    return std::lerp(m_seconds.front(), m_seconds.back(),
                     static_cast<double>(index) / std::max(static_cast<double>(m_seconds.size()) - 1, 1.0));
}

std::optional<Trend> SeriesPlot::trend() const
{
    std::vector<Point> samples;
    const auto [first, last] = m_fitted.value_or(std::pair(0, m_frameCount - 1));
    for (std::int64_t index = first; index <= last && m_degree > 0 && !m_series.empty(); ++index) {
        if (const double value = m_series.front().at(index); !std::isnan(value))
            samples.push_back({timeOf(index), value});
    }
    return samples.empty() ? std::nullopt : fitTrend(samples, m_degree, samples.front().x);
}

QString SeriesPlot::trendText() const
{
    const std::optional<Trend> fitted = trend();
    if (!fitted)
        return {};
    const QString perTime = " " + m_series.front().unit + (m_seconds.empty() ? "/frame" : "/s");
    const auto derivative = [&](std::size_t order) {
        const double value = fitted->derivatives.at(order);
        return withError(value, std::hypot(fitted->errors.at(order), m_series.front().scaleError * value));
    };
    const QString rate = derivative(1) + QString(perTime).replace("/s/s", "/s²");
    if (m_degree == 1)
        return "Slope " + rate;
    return "Acceleration " + derivative(2) + perTime + "², from " + rate;
}

AnswerTable SeriesPlot::table() const
{
    AnswerTable table{{}, {"frame", "time_s"}, {}};
    for (const Series& series : m_series)
        table.columns.push_back((series.name.isEmpty() ? series.unit : series.name).toStdString());
    for (std::int64_t index = 0; index < m_frameCount; ++index) {
        std::vector<std::string>& row = table.rows.emplace_back(
            std::vector{std::to_string(index), m_seconds.empty() ? "" : formatDigits(timeOf(index), 9)});
        for (const Series& series : m_series)
            row.push_back(std::isnan(series.at(index)) ? "" : formatDigits(series.at(index), 7));
    }
    return table;
}

void SeriesPlot::paintTrend(QPainter& painter) const
{
    const std::optional<Trend> fitted = trend();
    if (!fitted)
        return;
    const auto [first, last] = m_fitted.value_or(std::pair(0, m_frameCount - 1));
    const QRectF stretch(QPointF(xOf(first), area().top() + 1), QPointF(xOf(last), area().bottom()));
    painter.fillRect(stretch, QColor(255, 255, 255, m_fitted ? 22 : 0));
    QPainterPath path({xOf(first), yOf(fitted->at(timeOf(first)))});
    for (std::int64_t index = first; index <= last; index += 1 + (last - first) / width())
        path.lineTo(xOf(index), yOf(fitted->at(timeOf(index))));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setClipRect(area());
    painter.strokePath(path, QPen(theme::evidence, 1.2));
    // Under an arch, or over a valley.
    const bool isLow = yOf(fitted->at(timeOf(m_frameCount / 2))) < area().center().y();
    const QString text = trendText() + (m_fitted ? "" : "  ·  drag to choose");
    paintLabel(painter, {area().center().x(), isLow ? area().bottom() - 2 * padding : area().top() + 2 * padding}, text,
               theme::evidence);
}

void SeriesPlot::setCurrent(std::int64_t index)
{
    m_current = index;
    update();
}

void SeriesPlot::setFaded(bool faded)
{
    m_isFaded = faded;
    update();
}

QRectF SeriesPlot::area() const
{
    return QRectF(rect()) - QMarginsF(56, 1, 1, 18);
}

Plot SeriesPlot::plot() const
{
    return {area() - QMarginsF(0, padding, 0, padding), static_cast<std::size_t>(m_frameCount), m_low, m_high};
}

double SeriesPlot::xOf(std::int64_t index) const
{
    return plot().xOf(static_cast<double>(index) + 0.5);
}

std::int64_t SeriesPlot::indexAt(double x) const
{
    const double share = (x - area().left()) / area().width();
    return std::clamp<std::int64_t>(qFloor(share * static_cast<double>(m_frameCount)), 0, m_frameCount - 1);
}

std::int64_t SeriesPlot::frameNear(double x) const
{
    constexpr double tolerance = 4;
    const std::int64_t first = indexAt(x - tolerance);
    const std::int64_t last = indexAt(x + tolerance);
    // How far it lies outside the values on either side.
    const auto prominence = [&](std::int64_t index) {
        double maximum = m_faults.contains(index) ? m_high - m_low : 0;
        for (const Series& series : m_series) {
            const double before = series.at(first - 1);
            const double after = series.at(last + 1);
            const double value = series.at(index);
            maximum = std::fmax(maximum, std::fmax(std::fmin(before, after) - value, value - std::fmax(before, after)));
        }
        return maximum;
    };
    std::int64_t best = indexAt(x);
    for (std::int64_t index = first; index <= last && last - first > 1; ++index)
        best = prominence(index) > prominence(best) ? index : best;
    return best;
}

std::int64_t SeriesPlot::nextChange(int direction) const
{
    for (std::int64_t index = m_current + direction; index >= 0 && index < m_frameCount; index += direction) {
        const auto changes = [&](const Series& series) {
            const double now = series.at(m_current);
            const double then = series.at(index);
            return std::isnan(now) != std::isnan(then) || (series.isCount && std::abs(now - then) > 0);
        };
        if (m_faults.contains(index) || std::ranges::any_of(m_series, changes))
            return index;
    }
    return m_current;
}

void SeriesPlot::choose(std::int64_t index)
{
    setCurrent(std::clamp<std::int64_t>(index, 0, m_frameCount - 1));
    emit chosen(m_current);
}

void SeriesPlot::mousePressEvent(QMouseEvent* event)
{
    m_pressed = indexAt(event->position().x());
    if (event->button() == Qt::LeftButton)
        choose(frameNear(event->position().x()));
}

void SeriesPlot::mouseMoveEvent(QMouseEvent* event)
{
    const std::int64_t index = frameNear(event->position().x());
    m_hovered = index;
    if (m_degree > 0 && event->buttons().testFlag(Qt::LeftButton) && std::abs(index - m_pressed) > 1)
        m_fitted = std::minmax(m_pressed, index);
    if (event->buttons().testFlag(Qt::LeftButton) && index != m_current)
        choose(index);
    update();
}

void SeriesPlot::leaveEvent(QEvent* /*event*/)
{
    m_hovered.reset();
    update();
}

void SeriesPlot::keyPressEvent(QKeyEvent* event)
{
    const std::map<int, std::int64_t> targets{{Qt::Key_Left, m_current - 1},
                                              {Qt::Key_Right, m_current + 1},
                                              {Qt::Key_PageUp, nextChange(-1)},
                                              {Qt::Key_PageDown, nextChange(1)},
                                              {Qt::Key_Home, 0},
                                              {Qt::Key_End, m_frameCount - 1}};
    if (const auto target = targets.find(event->key()); target != targets.end()) {
        m_hovered.reset();
        const bool extends = m_degree > 0 && event->modifiers().testFlag(Qt::ShiftModifier);
        choose(target->second);
        m_pressed = extends ? m_pressed : m_current;
        if (extends)
            m_fitted = std::minmax(m_pressed, m_current);
    } else {
        QWidget::keyPressEvent(event);
    }
}

void SeriesPlot::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), theme::panel);
    const QRectF box = area();
    painter.fillRect(box, theme::field);
    painter.setPen(hasFocus() ? theme::accent : theme::raised);
    painter.drawRect(box);
    painter.setPen(theme::muted);
    // A count has no fractions, and limits have labels of their own.
    const bool hasTicks =
        !m_series.empty() && !m_series.front().isCount && !m_series.front().min && !m_series.front().max;
    const double step = hasTicks ? roundStep((m_high - m_low) / std::max(5, height() / 30)) : m_high - m_low;
    const double first = hasTicks ? std::ceil(m_low / step) * step : m_low;
    for (int tick = 0; tick <= (m_high - first) / step; ++tick) {
        const double value = first + tick * step;
        painter.fillRect(QRectF(box.left(), yOf(value), box.width(), 1), theme::panel);
        painter.drawText(QRectF(0, yOf(value) - 8, box.left() - 5, 16), Qt::AlignRight | Qt::AlignVCenter,
                         QString::number(value, 'g', 5));
    }
    const QRectF axis(box.left(), box.bottom() + 2, box.width(), 16);
    painter.drawText(axis, Qt::AlignLeft, m_seconds.empty() ? "1" : QString("%1 s").arg(timeOf(0), 0, 'f', 2));
    painter.drawText(axis, Qt::AlignRight,
                     m_seconds.empty() ? QString::number(m_frameCount)
                                       : QString("%1 s").arg(timeOf(m_frameCount - 1), 0, 'f', 2));
    painter.setPen(theme::text);
    painter.drawText(
        axis, Qt::AlignHCenter,
        fontMetrics().elidedText(readout(m_hovered.value_or(m_current)), Qt::ElideLeft, qRound(box.width()) - 100));

    const auto rule = [&](std::int64_t index, const QColor& color) {
        painter.fillRect(QRectF(xOf(index) - 0.5, box.top() + 1, 1, box.height() - 1), color);
    };
    for (const auto& [index, message] : m_faults)
        rule(index, faultColor);
    if (m_hovered)
        rule(*m_hovered, theme::line);
    rule(m_current, theme::text);
    painter.setOpacity(m_isFaded ? 0.35 : 1);
    // Each is thinner than the one under it, so that equal counts hide nothing.
    double width = m_series.size() > 1 ? 3 : 2;
    for (const Series& series : m_series) {
        paintLimits(painter, series);
        paintSeries(painter, series, std::exchange(width, std::max(width - 1, 1.0)));
    }
    paintTrend(painter);
}

void SeriesPlot::paintLimits(QPainter& painter, const Series& series) const
{
    constexpr double labelHeight = 16;
    for (const std::optional<double>& limit : {series.min, series.max}) {
        if (!limit)
            continue;
        const double y = yOf(*limit);
        painter.setPen(QPen(faultColor, 1, Qt::DashLine));
        painter.drawLine(QLineF(area().left(), y, area().right(), y));
        if (std::min(yOf(m_low) - y, y - yOf(m_high)) > labelHeight * 0.75)
            painter.drawText(QRectF(0, y - labelHeight / 2, area().left() - 5, labelHeight),
                             Qt::AlignRight | Qt::AlignVCenter, QString::number(*limit, 'g', 5));
    }
}

void SeriesPlot::paintSeries(QPainter& painter, const Series& series, double width) const
{
    // With room for them, measurements are dots, and only counts are steps.
    constexpr double dot = 2.2;
    const bool isDotted = !series.isCount && xOf(1) - xOf(0) > 2 * dot;
    painter.setRenderHint(QPainter::Antialiasing, isDotted);
    painter.setPen(Qt::NoPen);
    painter.setBrush(series.color);
    for (std::int64_t index = 0; isDotted && index < m_frameCount; ++index) {
        if (!std::isnan(series.at(index)))
            painter.drawEllipse(QPointF(xOf(index), yOf(series.at(index))), dot, dot);
    }
    if (!isDotted)
        painter.strokePath(plot().steps(series.values), QPen(series.color, width));
}

QString SeriesPlot::readout(std::int64_t index) const
{
    QStringList values;
    for (const Series& series : m_series) {
        if (const double value = series.at(index); !std::isnan(value))
            values << series.named(value);
    }
    if (const auto fault = m_faults.find(index); fault != m_faults.end())
        return fault->second + (values.isEmpty() ? "" : "  (" + values.join(" · ") + ")");
    const QString hint = m_hovered && index != m_current ? "   (click to go there)" : "";
    return m_name(index) + (m_seconds.empty() ? "" : QString(", %1 s").arg(timeOf(index), 0, 'f', 2)) +
           (values.isEmpty() ? "" : ":  " + values.join(" · ")) + hint;
}

} // namespace houghscope
