#pragma once

#include "core/shapes/arc/arc.h"
#include "core/shapes/circle/circle.h"
#include "core/shapes/ellipse/ellipse.h"
#include "core/shapes/line/line.h"
#include "core/shapes/segment/segment.h"

#include <variant>

namespace houghscope {

/// Every kind of shape, in the order of the results. Naming a kind here registers it.
using Shape = std::variant<Line, Segment, Circle, Ellipse, Arc>;

} // namespace houghscope
