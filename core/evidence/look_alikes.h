#pragma once

#include "core/geometry.h"
#include "kernels/evidence/shared.h"

#include <span>
#include <vector>

namespace houghscope {

/// The verifier's odds hold for an average picture. This gives what to add to each fit's log odds, by Bayes' rule, for
/// the share of real shapes among this picture's other things of about its size, contrast and polarity (Saerens,
/// Latinne and Decaestecker, 2002). So the members of a crowd support each other, and a speck in gravel needs more
/// evidence. Fits below `minLogOdds` neither gain nor count, since their number says more of the search than of the
/// picture. `fits` are surest first.
std::vector<double> priorShifts(std::span<const gpu::ConicFit> fits, double minLogOdds, Size frame);

} // namespace houghscope
