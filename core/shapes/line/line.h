#pragma once

#include "core/shapes/kind_params.h"

namespace houghscope {

/// rho = x cos(theta) + y sin(theta), with theta from 0 up to 180 degrees.
struct Line {
    double rho = 0;
    double thetaDeg = 0;
    int votes = 0; ///< A raw line's accumulator cell; for a refined line, the length that edges support.

    bool operator==(const Line&) const = default;
};

/// Pixels and degrees.
struct LineSpaceParams {
    double rhoStep = 1;
    double thetaStep = 1;
    double thetaMin = 0;
    double thetaMax = 180;

    bool operator==(const LineSpaceParams&) const = default;
};

template <>
struct KindParams<Line> {
    LineSpaceParams space = {};
    Auto<int> votes;
    bool refine = true;
    Auto<double> distance;
    int maxCount = 50;

    bool operator==(const KindParams&) const = default;
};

const Kind& kindOf(const Line& line);

} // namespace houghscope
