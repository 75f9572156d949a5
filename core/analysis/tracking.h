#pragma once

#include "core/result.h"

#include <memory>
#include <optional>
#include <vector>

namespace houghscope {

template <typename Shape>
struct Track {
    int id = 0; ///< From 1, and never used again by the same Tracker.
    Shape smoothed;
    std::optional<Shape> raw; ///< This frame's detection; none while a gap is being bridged.
    std::vector<Point> trail; ///< A circle's recent centres, oldest first. Empty for a line.
};

/// In the order of the result's lists, followed by those being bridged.
struct Tracks {
    std::vector<Track<Line>> lines;
    std::vector<Track<Circle>> circles;
};

/// Gives lines and circles lasting identities, smooths them and bridges a few missed frames.
class Tracker {
public:
    Tracker();
    Tracker(Tracker&&) noexcept;
    Tracker& operator=(Tracker&&) noexcept;
    ~Tracker();

    /// The same frame again, as when a slider moves during a pause, replaces its last result. Frames may be dropped;
    /// after a step back or a change of size every shape is new.
    Tracks update(const Result& result);

private:
    struct State;
    std::unique_ptr<State> m_state;
};

/// The result with the smoothed shapes in place of its lines and circles, in the order of the tracks.
Result withTracks(Result result, const Tracks& tracks);

} // namespace houghscope
