#pragma once

#include "core/tuning/explain.h"
#include "core/tuning/tune.h"

// The sentences that the window and the subcommands share.
namespace houghscope {

/// One for each cause, one for the gaps in its outline, and one for a verdict that offers no change.
std::vector<std::string> sentencesOf(const Explanation& answer);

/// Such as "score 0.42 is below circle-score 0.5".
std::string rejectionText(const Rejection& rejection, const Params& resolved);

/// What the answer's change does to the number of detections.
std::string countSentence(const Explanation& answer);

/// Such as "8 of 9 wanted, 1 unwanted".
std::string countsText(const MatchCounts& counts);

} // namespace houghscope
