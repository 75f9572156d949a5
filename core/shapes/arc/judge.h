#pragma once

#include "core/evidence/competition.h"
#include "kernels/arc/shared.h"

namespace houghscope {

/// Adds the fits that are worth a verdict, surest first. `spread` is the variance of the smoothing.
void judgeArcs(std::span<const gpu::ArcFit> fits, const Result& result, double spread,
               std::vector<Proposal>& proposals);

} // namespace houghscope
