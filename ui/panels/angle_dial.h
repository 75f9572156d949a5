#pragma once

#include "ui/panels/angle_drag.h"

#include <QWidget>

namespace houghscope {

/// Shows ranges of theta as the directions in which their lines run, and lets them be dragged.
class AngleDial : public QWidget {
    Q_OBJECT

public:
    AngleDial();

    void setRanges(std::vector<AngleRange> ranges);
    /// Where a line of this theta meets the rim.
    static QPointF rimAt(double theta);

signals:
    void edited(const std::vector<houghscope::AngleRange>& ranges);
    void held(bool down);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    static double thetaAt(QPointF position);

    std::vector<AngleRange> m_ranges;
    std::optional<AngleDrag> m_drag;
    double m_start = 0;
    double m_turned = 0;
};

} // namespace houghscope
