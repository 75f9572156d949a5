#include "ui/canvas/viewport.h"

#include <algorithm>

namespace houghscope {
namespace {

constexpr double largestScale = 64;

double fitScale(QSizeF content, QSizeF box)
{
    return std::min(box.width() / content.width(), box.height() / content.height());
}

QPointF shareOf(QPointF offset, QSizeF size)
{
    return {offset.x() / size.width(), offset.y() / size.height()};
}

} // namespace

QSize shownSize(QSize content, QSize box, std::optional<double> scale)
{
    return (content * scale.value_or(fitScale(content, box))).expandedTo({1, 1});
}

double Viewport::scale(QSize content, QSize box) const
{
    return m_scale.value_or(fitScale(content, box));
}

QRect Viewport::place(QSize content, const QRect& box) const
{
    const QSize size = shownSize(content, box.size(), m_scale);
    const QPointF corner = QRectF(box).center() - QPointF(m_centre.x() * size.width(), m_centre.y() * size.height());
    return {corner.toPoint(), size};
}

void Viewport::zoomTo(double newScale, QPointF anchor, QSize content, const QRect& box)
{
    const double fitted = fitScale(content, box.size());
    if (newScale <= fitted && fitted < 1) {
        fit();
        return;
    }
    const QPointF fromCentre = anchor - QRectF(box).center();
    const QPointF held = m_centre + shareOf(fromCentre, QSizeF(content) * scale(content, box.size()));
    newScale = std::clamp(newScale, std::min(fitted, 1.0), std::max(fitted, largestScale));
    m_scale = newScale;
    centreOn(newScale <= fitted ? QPointF(0.5, 0.5) : held - shareOf(fromCentre, QSizeF(content) * newScale));
}

void Viewport::pan(QPointF offset, QSize content, const QRect& box)
{
    if (m_scale)
        centreOn(m_centre - shareOf(offset, shownSize(content, box.size(), m_scale)));
}

void Viewport::centreOn(QPointF centre)
{
    m_centre = {std::clamp(centre.x(), 0.0, 1.0), std::clamp(centre.y(), 0.0, 1.0)};
}

} // namespace houghscope
