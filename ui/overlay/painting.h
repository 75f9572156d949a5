#pragma once

#include "ui/overlay/overlay.h"
#include "ui/overlay/to_qt.h"

#include <QPainter>

namespace houghscope {

/// One overlay on its way to a paint device; see paintOverlay().
struct Painting {
    QPainter& painter;
    const Overlay& overlay;
    QRectF target;
    QTransform toTarget;
    double weight = 1;
    QRectF visible = painter.hasClipping() ? painter.clipBoundingRect() & target : target;

    QPointF map(Point point) const { return toTarget.map(toQt(point)); }
};

} // namespace houghscope
