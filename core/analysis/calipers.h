#pragma once

#include "core/result.h"

#include <span>

namespace houghscope {

/// A short line across an edge, in the pixels of the frame as it was seen.
struct Caliper {
    Point centre;
    Point step; ///< From one sample to the next.
};

struct CaliperReadings {
    std::vector<std::optional<double>> offsets; ///< Of each caliper's edge, in steps from its centre.
    double blurVariance = 0;                    ///< Of the edge itself, in steps squared.
};

/// Finds the steepest point of the edge within two steps of each centre, or the middle of a stroke.
CaliperReadings readCalipers(const Frame& frame, Channel channel, std::span<const Caliper> calipers);

} // namespace houghscope
