#pragma once

#include "core/result.h"
#include "kernels/line/shared.h"

#include <span>

namespace houghscope {

double automaticLineDistance(Size size);

/// Merges repeated fits, the sides of strokes and the parts of bent lines. Strongest first, down to the weakest.
std::vector<Line> mergeLines(std::span<const gpu::LineFit> fits, double distance, double strokeWidth);

/// A threshold above what chance gives among `lines`, given what it would be if the edge pixels were uniformly
/// distributed.
int automaticLineVotes(const std::vector<Line>& lines, int uniformVotes);

} // namespace houghscope
