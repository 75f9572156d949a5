#pragma once

#include "core/analyzer.h"
#include "core/tuning/change.h"
#include "core/tuning/example.h"
#include "core/tuning/gaps.h"
#include "core/tuning/trials.h"

namespace houghscope {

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

} // namespace houghscope
