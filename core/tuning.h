#pragma once

#include "core/analyzer.h"
#include "core/curve.h"
#include "core/example.h"
#include "core/param_table.h"
#include "core/stage_view.h"

#include <functional>
#include <span>
#include <string>

namespace houghscope {

/// Hears before each run how much of a search is done, from 0 to 1. Returning false cancels the search.
using KeepGoing = std::function<bool(double done)>;

/// The parts of an outline that no edge runs along.
struct Gaps {
    std::vector<std::vector<Point>> polylines;
    std::string sentence; ///< How much is missing, and where.
};

/// An edge counts if it lies within `tolerance` pixels, and runs the same way.
Gaps gapsOf(const Curve& outline, double tolerance, std::span<const EdgePoint> edges);

/// The same for a candidate of the result, which may be a match.
Gaps gapsOf(const Shape& shape, const Result& result, double tolerance, std::span<const EdgePoint> edges);

/// One reason why a shape was lost.
struct Cause {
    std::string_view stage; ///< Such as "edges" or "circle votes".
    std::string_view key;   ///< The parameter; empty if none is to blame.
    std::string reason;     ///< With the numbers: "radius 64 is above radius-max 50".
};

struct Explanation {
    enum class Verdict : std::uint8_t {
        Found,      ///< The shape was not missed.
        Fixable,    ///< With `changes`, a run has found it.
        OutOfReach, ///< No change that was tried finds it.
        Cancelled,
    };

    Verdict verdict = Verdict::Cancelled;
    std::vector<Cause> causes;
    Changes changes;       ///< None of them can be left out.
    std::string detection; ///< In words, what the shape is found as.
    int countBefore = 0;   ///< The detections of its kind without and with the changes, once corrected.
    int countAfter = 0;
    Gaps gaps = {}; ///< If it is the evidence for the shape that falls short.
};

/// Finds what loses a shape by running the pipeline with the hypotheses changed. Throws ParamError for a shape that has
/// no size or lies outside the frame, and whatever the pipeline throws for `params`.
Explanation explain(Pipeline& pipeline, const Frame& frame, const Params& params, const Example& missed,
                    const KeepGoing& keepGoing = {}, const Corrections& corrections = {});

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

/// One for each cause, one for the gaps in its outline, and one for a verdict that offers no change.
std::vector<std::string> sentencesOf(const Explanation& answer);

/// Such as "score 0.42 is below circle-score 0.5".
std::string rejectionText(const Rejection& rejection, const Params& resolved);

/// What the answer's change does to the number of detections.
std::string countSentence(const Explanation& answer);

/// Such as "8 of 9 wanted, 1 unwanted".
std::string countsText(const MatchCounts& counts);

} // namespace houghscope
