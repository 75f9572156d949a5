#pragma once

#include "core/stage_view.h"

#include <QWidget>

namespace houghscope {

/// Draws the counts between two values across `area`, on a logarithmic scale so that a few shapes show beside a mass
/// of noise.
void paintDistribution(QPainter& painter, const QRectF& area, const Histogram& histogram, double from, double to,
                       const QColor& color);

/// Bars on a linear scale, with a caption and the ends of the axis.
class HistogramPlot : public QWidget {
public:
    struct Bars {
        QString caption;
        std::vector<int> counts;
        double from = 0;
        double to = 0;
    };

    HistogramPlot();

    void setBars(Bars bars);
    /// Bins the values over their own range.
    void setValues(const QString& caption, const std::vector<double>& values);
    const Bars& bars() const { return m_bars; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Bars m_bars;
};

} // namespace houghscope
