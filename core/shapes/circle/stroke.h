#pragma once

#include "core/evidence/conic_finder.h"

namespace houghscope {

/// The sides of a stroke that is wider than the kernels' survey are fits of their own. For each fit, this gives the
/// distance outwards to its other side, if that is within `maxWidth`, and otherwise 0.
std::vector<double> wideStrokes(std::span<const WeighedFit> fits, Size frame, double maxWidth);

} // namespace houghscope
