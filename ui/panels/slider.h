#pragma once

#include "core/stage_view.h"

#include <QSlider>

namespace houghscope {

/// A horizontal slider that jumps to a click, and can show the distribution that it cuts through.
class Slider : public QSlider {
    Q_OBJECT
public:
    Slider();

    /// Makes room for a distribution, in whose units one position of the slider is `step`.
    void expectDistribution(double step);
    void setDistribution(Histogram histogram);
    const Histogram& distribution() const { return m_distribution; }

    /// Gives small values more of the slider's length, for a range that spans several magnitudes.
    void setCurved(bool curved) { m_curved = curved; }
    /// A hollow handle says that the value was chosen automatically.
    void setHollow(bool hollow);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    double xOf(double position) const;
    void paintDistribution(QPainter& painter) const;

    Histogram m_distribution;
    double m_step = 1;
    bool m_curved = false;
    bool m_hollow = false;
};

} // namespace houghscope
