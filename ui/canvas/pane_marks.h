#pragma once

#include "ui/canvas/pane.h"
#include "ui/overlay/overlay_painter.h"

namespace houghscope {

/// The stage's name, where the pane has room for it, and an accumulator's axes.
void paintCaptionAndAxes(QPainter& painter, const Pane& pane, const Params& resolved);

/// Where a shape peaks in the accumulator that the pane shows, if it does.
std::optional<Point> peakOf(const Shape& shape, const Pane& pane, const Params& resolved);

/// Rings each shape's peak.
void paintPeaks(QPainter& painter, const Pane& pane, const Overlay& overlay, const Params& resolved);

} // namespace houghscope
