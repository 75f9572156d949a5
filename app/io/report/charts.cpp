#include "app/io/report/charts.h"

#include "app/io/report/html.h"
#include "ui/overlay/plot.h"

#include <QColor>
#include <QPolygonF>
#include <QStringList>
#include <QTransform>

#include <algorithm>

namespace houghscope::html {
namespace {

constexpr QRectF box(48, 10, 450, 120);

QString label(QPointF at, const char* anchor, const QString& inner)
{
    return element(QString(R"(text x="%1" y="%2" text-anchor="%3")").arg(at.x()).arg(at.y()).arg(anchor), inner);
}

QString tick(double x, const QString& inner)
{
    return label({x, box.bottom() + 17}, "middle", inner);
}

/// Adds the axes to what is drawn.
QString chart(const Plot& plot, const QString& drawn, const QString& caption)
{
    const QString axes =
        label(box.topLeft() + QPointF(-8, 8), "end", QString::number(plot.high, 'f', 0)) +
        label(box.bottomLeft() - QPointF(8, 0), "end", "0") +
        label({box.center().x(), box.bottom() + 36}, "middle", caption) +
        QString(R"(<path d="M%1 %2H%3" stroke="gray"/>)").arg(box.left()).arg(box.bottom() + 0.5).arg(box.right());
    return element(R"(svg viewBox="0 0 520 172" role=img)", element("title", caption) + axes + drawn);
}

} // namespace

QString histogram(std::span<const double> values, const QString& caption, std::uint32_t colour)
{
    const Bins bins = binned(values);
    const Plot plot = Plot::of(box, bins.counts);
    QString drawn;
    for (std::size_t bin = 0; bin < plot.count; ++bin) {
        if (bins.counts[bin] == 0)
            continue;
        const QRectF bar = plot.bar(bin, bins.counts[bin]);
        drawn += element(
            QString(R"(rect x="%1" y="%2" width="%3" height="%4")")
                .arg(bar.x())
                .arg(bar.y())
                .arg(bar.width())
                .arg(bar.height()),
            element("title",
                    QString("%1 to %2: %3").arg(bins.startOf(bin)).arg(bins.startOf(bin + 1)).arg(bins.counts[bin])));
    }
    drawn = element("g stroke=#0007 fill=" + QColor::fromRgb(colour).name(), drawn);
    for (std::size_t bin = 0; bin <= plot.count; bin += 5)
        drawn += tick(plot.xOf(static_cast<double>(bin)), QString::number(bins.startOf(bin)));
    return chart(plot, drawn, caption);
}

QString countPlot(std::span<const int> counts, const QString& caption, std::uint32_t colour)
{
    const Plot plot = Plot::of(box, counts);
    QStringList points;
    const QPolygonF steps = plot.steps(std::vector<double>(counts.begin(), counts.end())).toSubpathPolygons().at(0);
    for (const QPointF point : steps)
        points << QString("%1,%2").arg(point.x(), 0, 'g', 4).arg(point.y(), 0, 'g', 4);
    QString drawn = QString(R"(<polyline points="%1" fill=none stroke="%2" stroke-width="1.5"/>)")
                        .arg(points.join(' '), QColor::fromRgb(colour).darker(130).name());
    const auto step = static_cast<std::size_t>(roundStep(std::max(static_cast<double>(plot.count) / 8, 1.0)));
    for (std::size_t number = step; number <= plot.count; number += step)
        drawn += tick(plot.xOf(static_cast<double>(number) - 0.5), QString::number(number));
    return chart(plot, drawn, caption);
}

} // namespace houghscope::html
