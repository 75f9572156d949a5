#pragma once

#include "ui/overlay/overlay.h"
#include "ui/overlay/to_qt.h"

#include <QColor>
#include <QTransform>

class QPainter;
class QPainterPath;

namespace houghscope {

/// Maps picture coordinates into a rectangle that the whole picture fills.
QTransform pictureTransform(Size frame, const QRectF& target);

/// Draws over a picture that fills `target`, on any paint device. Labels need a QGuiApplication.
/// `weight` scales pens and text, which do not grow with the picture. Below 1, for a thumbnail, there is no text.
void paintOverlay(QPainter& painter, const Overlay& overlay, const QRectF& target, double weight = 1);

/// The same where the picture is shown warped. `toTarget` may be projective.
void paintOverlay(QPainter& painter, const Overlay& overlay, const QRectF& target, const QTransform& toTarget,
                  double weight);

/// Draws over a picture at the origin and at its own size, with pens and text to suit that size: for exports.
void paintOverlay(QPainter& painter, const Overlay& overlay);

/// From a palette that colour-blind eyes can tell apart.
QColor shapeColor(const Shape& shape);

QColor itemColor(const OverlayItem& item);

/// Whether there are so many shapes that wide pens would hide the picture, and cost more than finding them did.
bool isCrowded(const Overlay& overlay);

/// A class that is named after a colour gets that one.
QColor classColor(std::string_view name, std::size_t index);

/// In picture coordinates.
QPainterPath regionPath(const Region& region);
QPainterPath curvePath(const Curve& curve);
QPainterPath chainsPath(std::span<const EdgeChain> chains);

/// Strokes a path over a dark rim, so that it reads on any background.
void strokeWithRim(QPainter& painter, const QPainterPath& path, const QColor& color, double width,
                   Qt::PenStyle style = Qt::SolidLine);

} // namespace houghscope
