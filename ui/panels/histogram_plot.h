#pragma once

#include <QWidget>

#include <vector>

namespace houghscope {

/// Bars on a linear scale, with a caption and the ends of the axis.
class HistogramPlot : public QWidget {
    Q_OBJECT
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
