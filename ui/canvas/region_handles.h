#pragma once

#include "core/region.h"
#include "ui/canvas/pane.h"

class QPainter;

namespace houghscope {

/// A rectangle's or a polygon's corners, or the ends of an ellipse's axes.
std::vector<Point> handlesOf(const Region& region);

Region withHandleMoved(Region region, std::size_t handle, Point offset);

/// The middles of a polygon's sides, each after the corner of its index. The other shapes have none.
std::vector<Point> newCornersOf(const Region& region);
/// With the new corner of that index.
Region withCornerAdded(Region region, std::size_t side);
/// Whether it is a polygon of more than three corners.
bool canLoseCorner(const Region& region);
Region withoutCorner(Region region, std::size_t corner);
/// A corner that has come within `tolerance` of its neighbour merges with it.
Region withCornerMerged(const Region& region, std::size_t corner, double tolerance);

/// The cursor that says which way a handle goes.
Qt::CursorShape cursorOf(const Region& region, std::size_t handle);

bool isNearOutline(const Region& region, const CanvasPoint& at);

/// The outline with its handles.
void paintHandles(QPainter& painter, const Pane& pane, const Region& region);

} // namespace houghscope
