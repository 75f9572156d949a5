#pragma once

#include <QImage>
#include <QString>

#include <optional>

class QPainter;

namespace houghscope {

/// What the canvas shows until the detector has drawn anything.
struct Placeholder {
    QImage picture;
    QString text;
    std::optional<double> progress; ///< From 0 to 1.

    void paint(QPainter& painter, const QRectF& area) const;
};

} // namespace houghscope
