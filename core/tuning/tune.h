#pragma once

#include "core/tuning/example.h"
#include "core/tuning/trials.h"

namespace houghscope {

/// A frame and what should and should not be found in it.
struct LabelledFrame {
    Frame frame;
    std::vector<Example> wanted;
    std::vector<Example> unwanted;
    /// Whether every other detection is unwanted too. Otherwise it counts neither way.
    bool isComplete = false;
};

struct MatchCounts {
    int wanted = 0;
    int hits = 0;
    int falseAlarms = 0; ///< Unwanted detections, and further ones of a wanted shape.

    double f1() const { return hits == 0 ? 0 : 2.0 * hits / (wanted + hits + falseAlarms); }
    bool operator==(const MatchCounts&) const = default;
};

struct Tuning {
    Params params; ///< The best so far, if cancelled. Never worse than the start.
    MatchCounts before;
    MatchCounts after; ///< Of a run with `params`.
    bool isCancelled = false;
};

/// Searches for the parameters that best give the wanted shapes and not the others. Only kinds of shape that have an
/// example count; regions, the scale and tracking stay as they are. Throws ParamError if nothing is wanted, and
/// whatever the pipeline throws for `start`.
Tuning tune(Pipeline& pipeline, const std::vector<LabelledFrame>& frames, const Params& start,
            const KeepGoing& keepGoing = {});

/// Tunes for one shape, and narrows the search to those of about its size and polarity, or its direction and strength.
Tuning moreLikeThis(Pipeline& pipeline, const Frame& frame, const Example& example, const Params& start,
                    const KeepGoing& keepGoing = {});

} // namespace houghscope
