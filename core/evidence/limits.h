#pragma once

#include "core/evidence/competition.h"

namespace houghscope {

/// Fitted sizes scatter, so curves this many pixels outside a range of sizes are kept.
inline constexpr double sizeSlack = 0.5;

/// Of the lines or segments that their length rules out, only the longest so many are kept for their verdicts.
inline constexpr int maxNearMisses = 200;

/// Rejects the candidate, if it still stands, for a figure more than `slack` below, or above, a parameter's limit.
void requireAtLeast(Candidate& candidate, const Rejection& bound, double slack = 0);
void requireAtMost(Candidate& candidate, const Rejection& bound, double slack = 0);

/// Rejects all but the first `maxCount` that stand, unless that is 0, and warns of the cut. `key` is the parameter.
void keepSurest(Result& result, std::span<Proposal> candidates, std::string_view key, int maxCount);

/// The same in each of the ranges of `angles`, outside which it rejects all.
void keepSurestInRanges(Result& result, std::span<Proposal> candidates, std::string_view key, int maxCount,
                        double (*theta)(const Shape&));

} // namespace houghscope
