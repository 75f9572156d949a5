#pragma once

#include "core/example.h"
#include "core/tuning.h"
#include "ui/canvas/pane.h"

#include <QColor>

class QPainter;

namespace houghscope {

/// Told apart by their dashes too.
inline constexpr QColor wantedColor(0x5c, 0xff, 0xb8);
inline constexpr QColor unwantedColor(0xff, 0x8a, 0x80);
/// Between a shape and its mark, on the screen.
inline constexpr double markClearance = 5;

/// Goes round the shape, so that it is plain whether a detection lies within.
void paintExample(QPainter& painter, const Pane& pane, const Example& example, const QColor& color, Qt::PenStyle style);

void paintGaps(QPainter& painter, const Pane& pane, const Gaps& gaps);

} // namespace houghscope
