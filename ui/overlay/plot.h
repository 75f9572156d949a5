#pragma once

#include <QPainterPath>
#include <QRectF>

#include <span>
#include <vector>

// The layout of every plot, in the window and in a report.
namespace houghscope {

/// The step between the labels of an axis: 1, 2 or 5 times a power of ten.
double roundStep(double minimum);

/// Counts in equal bins.
struct Bins {
    double first = 0; ///< In steps.
    double step = 1;
    std::vector<int> counts;

    double startOf(std::size_t bin) const { return (first + static_cast<double>(bin)) * step; }
};

/// In about forty bins, each a round step wide. They start at a multiple of five steps, and are at least five.
Bins binned(std::span<const double> values);

/// A row of `count` values across a box, from `low` at its bottom to `high` at its top.
struct Plot {
    QRectF box;
    std::size_t count = 1;
    double low = 0;
    double high = 1;

    /// From 0 to the highest count.
    static Plot of(const QRectF& box, std::span<const int> counts);

    /// Value i reaches from place i to place i + 1.
    double xOf(double place) const { return box.left() + box.width() * place / static_cast<double>(count); }
    double yOf(double value) const { return box.bottom() - box.height() * (value - low) / (high - low); }

    /// Any value above `low` shows.
    QRectF bar(std::size_t index, double value) const;

    /// NaN leaves a gap. Where several values share a column of pixels it spans them all, so no outlier is lost.
    QPainterPath steps(std::span<const double> values) const;
};

} // namespace houghscope
