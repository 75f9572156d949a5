#pragma once

#include "core/kind.h"
#include "core/views.h"
#include "ui/canvas/pane.h"

class QPainter;

namespace houghscope {

/// On an accumulator, where an edge pixel votes, and dotted, the rest of its sinusoid or ring. On a picture, the pixel.
void paintVotesOf(QPainter& painter, const Pane& pane, const EdgePoint& voter, const Params& resolved);

/// The shape that a cell of an accumulator stands for; a line with its rho and theta.
void paintCandidate(QPainter& painter, const Pane& pane, const Shape& shape, const Params& resolved);
void paintEdgePixels(QPainter& painter, const Pane& pane, std::span<const EdgePoint> edges);

/// Each stroke's points, and their votes, in a colour of its own. The other votes are dimmed.
void paintPins(QPainter& painter, const Pane& pane, std::span<const std::vector<EdgePoint>> strokes,
               const Params& resolved);

/// On an accumulator its place, and on a picture its shape.
void paintCrossing(QPainter& painter, const Pane& pane, const Crossing& crossing, std::size_t pinCount,
                   bool isExplained);

/// Dims the rows that have yet to vote.
void paintScanLine(QPainter& painter, const Pane& pane, double rowsVoted);

} // namespace houghscope
