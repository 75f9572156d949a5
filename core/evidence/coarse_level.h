#pragma once

#include "core/evidence/competition.h"
#include "core/params.h"

#include <functional>

namespace houghscope {

/// In a photo of many megapixels, straight edges are soft, grainy or bent by more than a pixel. So they are also sought
/// on the level of the pyramid that a screen would show. This is that level, or 0 if there is no need for one.
int coarseLevel(Size size, const Params& params);

/// Adds the straight shapes of that level, given in its pixels, unless a full-size one shows most of the same edge.
/// Each replaces the scraps that lie along it.
/// Both lists, and the result, have the highest key first.
void addCoarse(std::vector<Proposal>& fine, std::span<const Proposal> coarse, int level, Size frame,
               const std::function<double(const Proposal&)>& keyOf);

} // namespace houghscope
