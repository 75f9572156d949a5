#include "ui/overlay/label_room.h"

#include <QPainter>
#include <QPainterPath>

#include <algorithm>

namespace houghscope {

LabelRoom::LabelRoom(const QRectF& visible, double weight)
    : m_visible(visible)
    , m_cellSize(6 * weight)
    , m_toCells(QTransform::fromScale(1 / m_cellSize, 1 / m_cellSize).translate(-visible.x(), -visible.y()))
{
}

QRectF LabelRoom::keptInside(QRectF plate) const
{
    plate.moveTo(std::max(m_visible.left(), std::min(plate.left(), m_visible.right() - plate.width())),
                 std::max(m_visible.top(), std::min(plate.top(), m_visible.bottom() - plate.height())));
    return plate;
}

bool LabelRoom::isFree(const QRectF& plate) const
{
    return std::ranges::none_of(m_taken, [&](const QRectF& other) { return other.intersects(plate); });
}

void LabelRoom::addStroke(const QPainterPath& path, QRgb owner)
{
    if (m_owners.isNull()) {
        m_owners = QImage((m_visible.size() / m_cellSize).toSize() + QSize(1, 1), QImage::Format_RGB32);
        m_owners.fill(Qt::black);
    }
    QPainter(&m_owners).strokePath(m_toCells.map(path), QPen(QColor(owner), 0));
}

double LabelRoom::hiddenLength(const QRectF& plate, QRgb owner) const
{
    const QRect cells = m_toCells.mapRect(plate).toAlignedRect() & m_owners.rect();
    std::ptrdiff_t count = 0;
    for (int y = cells.top(); y <= cells.bottom(); ++y) {
        const QRgb* first = reinterpret_cast<const QRgb*>(m_owners.constScanLine(y)) + cells.left();
        count += std::count_if(first, first + cells.width(),
                               [owner](QRgb cell) { return (cell & RGB_MASK) != 0 && (cell & RGB_MASK) != owner; });
    }
    return m_cellSize * static_cast<double>(count);
}

} // namespace houghscope
