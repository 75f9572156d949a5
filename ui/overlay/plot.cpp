#include "ui/overlay/plot.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace houghscope {

double roundStep(double minimum)
{
    const double power = std::pow(10, std::floor(std::log10(minimum)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= minimum)
            return factor * power;
    }
    return 10 * power;
}

Bins binned(std::span<const double> values)
{
    if (values.empty())
        return {};
    const auto [minimum, maximum] = std::ranges::minmax(values);
    const double spread = std::max((maximum - minimum) / 40, std::abs(maximum) / 1000);
    const double step = spread > 0 ? roundStep(std::max(spread, 1e-12)) : 1;
    const double first = 5 * std::floor(minimum / step / 5);
    Bins bins{first, step, std::vector<int>(static_cast<std::size_t>(std::max(maximum / step - first, 4.0)) + 1)};
    for (const double value : values)
        ++bins.counts.at(static_cast<std::size_t>(std::max(value / step - first, 0.0)));
    return bins;
}

Plot Plot::of(const QRectF& box, std::span<const int> counts)
{
    return {box, counts.size(), 0, std::max<double>(std::ranges::max(counts), 1)};
}

QRectF Plot::bar(std::size_t index, double value) const
{
    const double pitch = box.width() / static_cast<double>(count);
    const double height = std::ceil(box.bottom() - yOf(value));
    return {xOf(static_cast<double>(index)), box.bottom() - height, pitch > 3 ? pitch - 1 : std::ceil(pitch), height};
}

QPainterPath Plot::steps(std::span<const double> values) const
{
    const auto perColumn = static_cast<std::size_t>(std::ceil(static_cast<double>(count) / std::max(box.width(), 1.0)));
    QPainterPath path;
    bool isBroken = true;
    for (std::size_t first = 0; first < values.size(); first += perColumn) {
        const std::span column = values.subspan(first, std::min(perColumn, values.size() - first));
        double lowest = std::nan("");
        double highest = lowest;
        for (const double value : column) {
            lowest = std::fmin(lowest, value);
            highest = std::fmax(highest, value);
        }
        const bool wasBroken = std::exchange(isBroken, std::isnan(column.back()));
        if (std::isnan(lowest))
            continue;
        const double left = xOf(static_cast<double>(first));
        const double last = isBroken ? highest : column.back();
        if (wasBroken)
            path.moveTo(left, yOf(lowest));
        for (const double value : {lowest, highest, last})
            path.lineTo(left, yOf(value));
        path.lineTo(xOf(static_cast<double>(first + column.size())), yOf(last));
    }
    return path;
}

} // namespace houghscope
