#pragma once

#include "ui/overlay/painting.h"

#include <QColor>
#include <QString>
#include <QTransform>

namespace houghscope {

/// The text of paintOverlay(). A label that would cover a stronger shape's is left out; zooming in makes room for it.
void paintLabels(const Painting& on);

/// Where paintLabel() would paint.
QRectF labelPlate(const QPainter& painter, QPointF centre, const QString& text, double weight);

/// Text on a dark plate, centred on a point.
void paintLabel(QPainter& painter, QPointF centre, const QString& text, const QColor& color, double weight = 1);

} // namespace houghscope
