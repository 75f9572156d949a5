#pragma once

#include "core/geometry.h"
#include "core/shapes/kind_params.h"

namespace houghscope {

template <>
struct KindParams<Segment> {
    Auto<double> length;
    double gap = 2;
    int maxCount = 2000;

    bool operator==(const KindParams&) const = default;
};

const Kind& kindOf(const Segment& segment);

} // namespace houghscope
