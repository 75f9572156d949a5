#pragma once

#include "core/geometry.h"
#include "core/shapes/kind_params.h"

namespace houghscope {

struct Ellipse {
    Point centre;
    double a = 0;        ///< The longer semi-axis.
    double b = 0;        ///< The shorter one.
    double angleDeg = 0; ///< The direction of `a`, from 0 up to 180.
    double score = 0;    ///< The share of the outline that an unbroken edge follows.
    double residual = 0; ///< Root mean square distance of those edges from the ellipse, in pixels.
    double aError = 0;   ///< The semi-axes' standard errors, in pixels.
    double bError = 0;

    bool operator==(const Ellipse&) const = default;
};

template <>
struct KindParams<Ellipse> {
    double axisMin = 4;
    double axisMax = 1e5;
    double ratioMin = 0.15;
    Auto<double> score = std::nullopt;
    int maxCount = 2000;

    bool operator==(const KindParams&) const = default;
};

const Kind& kindOf(const Ellipse& ellipse);

} // namespace houghscope
