#pragma once

#include <QImage>
#include <QList>
#include <QRectF>

class QPainterPath;

namespace houghscope {

/// Where labels may go on a picture: inside what is visible, off each other, and if possible off what is drawn.
class LabelRoom {
public:
    LabelRoom(const QRectF& visible, double weight);

    const QRectF& visible() const { return m_visible; }
    /// The plate, moved as little as keeps it visible.
    QRectF keptInside(QRectF plate) const;

    bool isFree(const QRectF& plate) const;
    void take(const QRectF& plate) { m_taken << plate; }
    qsizetype takenCount() const { return m_taken.size(); }

    /// `owner` is any number above 0.
    void addStroke(const QPainterPath& path, QRgb owner);
    /// About how long the strokes are that the plate would hide, but for those of `owner`.
    double hiddenLength(const QRectF& plate, QRgb owner = 0) const;

private:
    QRectF m_visible;
    double m_cellSize;
    QTransform m_toCells;
    QList<QRectF> m_taken;
    QImage m_owners; ///< Of the last stroke through each cell.
};

} // namespace houghscope
