#pragma once

#include "core/region.h"
#include "ui/canvas/pane.h"

class QPainter;

namespace houghscope {

/// A rectangle's or a polygon's corners, or the ends of an ellipse's axes.
std::vector<Point> handlesOf(const Region& region);

Region withHandleMoved(Region region, std::size_t handle, Point offset);

/// The cursor that says which way a handle goes.
Qt::CursorShape cursorOf(const Region& region, std::size_t handle);

bool isNearOutline(const Region& region, const CanvasPoint& at);

/// The outline with its handles.
void paintHandles(QPainter& painter, const Pane& pane, const Region& region);

} // namespace houghscope
