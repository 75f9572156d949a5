#pragma once

#include "core/geometry/curve.h"
#include "core/stage_view.h"

#include <span>
#include <string>

namespace houghscope {

/// The parts of an outline that no edge runs along.
struct Gaps {
    std::vector<std::vector<Point>> polylines;
    std::string sentence; ///< How much is missing, and where.
};

/// An edge counts if it lies within `tolerance` pixels, and runs the same way.
Gaps gapsOf(const Curve& outline, double tolerance, std::span<const EdgePoint> edges);

} // namespace houghscope
