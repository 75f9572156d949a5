#pragma once

#include "ui/overlay/plot.h"

#include <QWidget>

namespace houghscope {

/// Bars on a linear scale, with a caption and the ends of the axis.
class HistogramPlot : public QWidget {
    Q_OBJECT
public:
    HistogramPlot();

    void setBins(const QString& caption, Bins bins);
    const Bins& bins() const { return m_bins; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Bins m_bins;
};

} // namespace houghscope
