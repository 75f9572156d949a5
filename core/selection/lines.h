#pragma once

#include "core/result.h"
#include "kernels/shared.h"

namespace houghscope {

double automaticLineDistance(Size size);

/// Merges fits into lines, strongest first. The votes and distance of `params` must be resolved.
std::vector<Line> selectLines(const std::vector<gpu::LineFit>& fits, const Params& params);

} // namespace houghscope
