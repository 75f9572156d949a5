#pragma once

#include "core/frame.h"
#include "core/shapes/motion_model.h"

#include <deque>

namespace houghscope {

/// From one frame to the next that is tracked.
struct Step {
    double seconds = 0;
    double frames = 1; ///< How many of the stream's usual intervals that is; at least 1.
};

/// Times the steps of one stream by its time stamps, or by its indices where it has none.
class FrameClock {
public:
    Step step(const Frame& from, const Frame& to);

private:
    std::deque<double> m_intervals; ///< The latest, in seconds a frame.
};

/// A constant-velocity (alpha-beta) filter whose gain grows with the residual: it averages jitter away, yet stays
/// within 0.35 px of what is seen.
struct Motion {
    Pose pose;
    Point velocity;    ///< In pixels a second.
    double growth = 0; ///< Of the radius, likewise.
    int sightings = 1;
    int missed = 0; ///< Predictions since the last sighting.
    double unseenSeconds = 0;

    /// Moves the place on. The radius stays as it was last seen.
    void predict(double seconds);
    double expectedRadius() const { return pose.radius + growth * unseenSeconds; }
    void correct(const Pose& seen);
};

} // namespace houghscope
