#pragma once

#include "core/stage_view.h"

#include <algorithm>

namespace houghscope {

/// Values of `max` and more go to the last bin.
inline Histogram histogramOf(const std::vector<double>& values, double max, int bins)
{
    Histogram histogram{max, std::vector<int>(bins)};
    for (const double value : values)
        ++histogram.counts[std::min(static_cast<int>(value / max * bins), bins - 1)];
    return histogram;
}

} // namespace houghscope
