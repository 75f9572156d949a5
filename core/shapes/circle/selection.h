#pragma once

#include "core/evidence/competition.h"
#include "kernels/common/tolerances.h"

#include <span>

namespace houghscope {

/// The score that `auto` usually stands for. A lower one needs a wider search.
inline constexpr double usualScore = MIN_SCORE;

/// Whoever asks for one circle within a range of radii knows that it is there, and gets the best candidate.
bool wantsBestCandidate(const Params& params);
double minScore(const Params& params);

/// Applies `nested` and `circle-distance` to the candidates that stand, which are surest first.
void rejectNeighbours(std::span<Proposal> candidates, const KindParams<Circle>& params, Size frame);

} // namespace houghscope
