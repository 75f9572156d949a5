#include "app/io/report/charts.h"

#include "app/io/report/html.h"
#include "ui/overlay/captions.h"

#include <QColor>

#include <algorithm>
#include <cmath>

namespace houghscope::html {
namespace {

constexpr double left = 48;
constexpr double width = 450;
constexpr double base = 130;
constexpr double height = 120;

QString label(double x, double y, const char* anchor, const QString& inner)
{
    return element(QString(R"(text x="%1" y="%2" text-anchor="%3")").arg(x).arg(y).arg(anchor), inner);
}

/// Adds the axes to what is drawn between 0 and `top`.
QString chart(const QString& drawn, int top, const QString& caption)
{
    const QString axes = label(left - 8, base - height + 8, "end", QString::number(top)) +
                         label(left - 8, base, "end", "0") + label(left + width / 2, base + 36, "middle", caption) +
                         QString(R"(<path d="M%1 %2h%3" stroke="gray"/>)").arg(left).arg(base + 0.5).arg(width);
    return element(R"(svg viewBox="0 0 520 172" role=img)", element("title", caption) + axes + drawn);
}

} // namespace

QString histogram(std::span<const double> values, const QString& caption, std::uint32_t colour)
{
    const auto [start, step, counts] = binned(values);
    const int tallest = std::ranges::max(counts);
    const double pitch = width / static_cast<double>(counts.size());
    QString bars;
    QString ticks;
    for (int bin = 0; bin <= std::ssize(counts); ++bin) {
        const double x = left + bin * pitch;
        const double from = (std::round(start / step) + bin) * step;
        if (bin % 5 == 0)
            ticks += label(x, base + 17, "middle", QString::number(from));
        if (bin == std::ssize(counts) || counts[bin] == 0)
            continue;
        const double tall = std::max(1.0, height * counts[bin] / tallest);
        bars += element(
            QString(R"(rect x="%1" y="%2" width="%3" height="%4")").arg(x).arg(base - tall).arg(pitch - 1).arg(tall),
            element("title", QString("%1 to %2: %3").arg(from).arg(from + step).arg(counts[bin])));
    }
    return chart(element("g stroke=#0007 fill=" + QColor::fromRgb(colour).name(), bars) + ticks, tallest, caption);
}

QString countPlot(std::span<const int> counts, const QString& caption, std::uint32_t colour)
{
    const std::size_t columns = std::min(counts.size(), static_cast<std::size_t>(width));
    const int top = std::max(std::ranges::max(counts), 1);
    const auto xOf = [&](double place) { return left + width * place / static_cast<double>(counts.size()); };
    const auto yOf = [&](int count) { return base - height * count / top; };
    QString path = QString("M%1 %2").arg(left).arg(yOf(counts.front()));
    for (std::size_t column = 0; column < columns; ++column) {
        const std::size_t from = column * counts.size() / columns;
        const std::size_t to = (column + 1) * counts.size() / columns;
        const auto [fewest, maximum] = std::ranges::minmax(counts.subspan(from, to - from));
        if (fewest != maximum)
            path += QString("V%1V%2").arg(yOf(fewest)).arg(yOf(maximum));
        path += QString("V%1H%2").arg(yOf(counts[to - 1])).arg(xOf(static_cast<double>(to)));
    }
    QString drawn = QString(R"(<path d="%1" fill=none stroke="%2" stroke-width="1.5"/>)")
                        .arg(path, QColor::fromRgb(colour).darker(130).name());
    const auto step = static_cast<std::size_t>(roundStep(std::max(static_cast<double>(counts.size()) / 8, 1.0)));
    for (std::size_t number = step; number <= counts.size(); number += step)
        drawn += label(xOf(static_cast<double>(number) - 0.5), base + 17, "middle", QString::number(number));
    return chart(drawn, top, caption);
}

} // namespace houghscope::html
