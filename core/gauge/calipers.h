#pragma once

#include "core/calibration/light_picture.h"
#include "core/inspection.h"

#include <span>

namespace houghscope {

/// A short line across an edge, in the pixels of the frame as it was seen.
struct Caliper {
    Point centre;
    Point normal; ///< A unit vector, from the inside outwards.
};

/// In pixels along a caliper.
struct EdgeReading {
    double offset = 0; ///< Of the steepest point from the caliper's centre, or of the middle of a stroke.
    /// From there to the centre of the whole transition. A shadow or a chamfer adds a second step, and parts the two.
    double drift = 0;
    double slope = 0; ///< Positive if the light rises outwards. Of a stroke, the size of its weaker side's.
};

struct CaliperReadings {
    std::vector<std::optional<EdgeReading>> edges;
    EdgePolarity polarity = EdgePolarity::Any; ///< Any if it changes along the outline.
    double blur = 1;                           ///< The edge's standard deviation in pixels, as it is interpolated.

    std::size_t foundCount() const;
};

/// Finds the edge within a few pixels of each centre. `blur` is what the edge is expected to have: a softer one is
/// smoothed more, and sought further.
CaliperReadings readCalipers(const LightPicture& picture, std::span<const Caliper> calipers, double blur);

} // namespace houghscope
