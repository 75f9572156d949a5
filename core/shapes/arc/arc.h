#pragma once

#include "core/geometry.h"
#include "core/shapes/kind_params.h"

namespace houghscope {

/// A part of a circle. Angles turn from +x towards +y.
struct Arc {
    Point centre;
    double radius = 0;
    double startDeg = 0;    ///< From 0 up to 360.
    double sweepDeg = 0;    ///< Positive.
    double residual = 0;    ///< Root mean square distance of its edges from the arc, in pixels.
    double radiusError = 0; ///< The radius's standard error, in pixels.

    bool operator==(const Arc&) const = default;
};

template <>
struct KindParams<Arc> {
    double radiusMin = 4;
    double radiusMax = 1e5;
    double sweepMin = 20;
    int maxCount = 2000;

    bool operator==(const KindParams&) const = default;
};

const Kind& kindOf(const Arc& arc);

} // namespace houghscope
