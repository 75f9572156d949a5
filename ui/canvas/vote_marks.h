#pragma once

#include "core/shapes/kind.h"
#include "ui/canvas/pane.h"

class QPainter;

namespace houghscope {

/// On an accumulator, where an edge pixel votes: its sinusoid, or its ring and ray. On a picture, the pixel itself.
void paintVotesOf(QPainter& painter, const Pane& pane, const EdgePoint& voter, const Params& resolved);

/// The line or circle that a cell of an accumulator stands for.
void paintCandidate(QPainter& painter, const Pane& pane, const Shape& shape);

void paintEdgePixels(QPainter& painter, const Pane& pane, std::span<const EdgePoint> edges);

} // namespace houghscope
