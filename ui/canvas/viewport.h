#pragma once

#include <QRect>

#include <optional>

namespace houghscope {

/// The size at which content is shown in a box: at this scale, or without one as large as fits.
QSize shownSize(QSize content, QSize box, std::optional<double> scale);

/// Zoom and pan, in device pixels. It holds no sizes, so one viewport moves any number of panes together.
class Viewport {
public:
    /// Empty while the content is fitted to its box.
    std::optional<double> chosenScale() const { return m_scale; }
    double scale(QSize content, QSize box) const;
    QRect place(QSize content, const QRect& box) const;

    void fit() { *this = {}; }
    /// What is at `anchor` stays there.
    void zoomTo(double newScale, QPointF anchor, QSize content, const QRect& box);
    void pan(QPointF offset, QSize content, const QRect& box);

private:
    void centreOn(QPointF centre);

    std::optional<double> m_scale;
    QPointF m_centre{0.5, 0.5}; ///< What is in the middle of the box, as a share of the content's sides.
};

} // namespace houghscope
