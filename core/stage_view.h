#pragma once

#include "core/geometry.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

namespace houghscope {

/// After these come the accumulators of the kinds; see voteStage() in views.h.
enum class Stage : std::uint8_t { Source, Gray, Equalized, Blurred, Gradient, Edges };

/// One picture out of the pipeline.
///
/// The votes of lines have a column for each angle, theta-min + column * theta-step, and a row for each distance,
/// (row - (rows - 1) / 2) * rho-step with integer division. Every other stage covers the frame.
struct StageView {
    Stage stage = Stage::Source;
    /// For Blurred, Gradient and Edges: each level halves the size. Beyond the last level, the last is given.
    int level = 0;
    /// For circles: the votes for this radius alone, instead of the best over all radii.
    std::optional<double> radius;
    /// For Source, if there is a plane: that plane as seen from straight ahead, at a size of its own.
    bool isRectified = false;
    /// For lines: only the rows that a pixel can reach, from rho = 1 - width to the diagonal.
    bool isCropped = false;
    /// For votes: each edge pixel casts its whole sinusoid or ring, whichever way it faces.
    bool isUndirected = false;
    /// For votes: only the edges in this share of the rows, from the top, have voted yet.
    double rowsVoted = 1;

    bool operator==(const StageView&) const = default;
};

template <typename T>
struct Plane {
    Size size;
    std::vector<T> values; ///< Row by row, top first.
};

/// The bytes of one pixel, in memory order. A rendered stage is opaque.
struct Rgba {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 0;

    bool operator==(const Rgba&) const = default;
};

struct EdgePoint {
    Point position;    ///< To a fraction of a pixel.
    Point normal;      ///< A unit vector towards the brighter side.
    double height = 0; ///< Of the step, in grey levels.
};

/// A run of edge pixels, in order.
using EdgeChain = std::vector<EdgePoint>;

/// Counts in equal bins from 0 to `max`.
struct Histogram {
    double max = 0;
    std::vector<int> counts;
};

/// What the thresholds cut through, in the units of their parameters.
struct Distributions {
    Histogram gray;
    Histogram equalized;
    /// By the key of a threshold, the values on both sides of it.
    std::map<std::string_view, Histogram> byKey;
};

} // namespace houghscope
