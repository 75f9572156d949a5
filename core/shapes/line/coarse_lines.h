#pragma once

#include "core/evidence/competition.h"
#include "core/params.h"

namespace houghscope {

/// In a photo of many megapixels, straight edges are soft, grainy or bent by more than a pixel. So lines are also
/// sought on the level of the pyramid that a screen would show. This is that level, or 0 if there is no need for one.
int coarseLineLevel(Size size, const Params& params);

/// Adds the lines of that level, given in its pixels, unless the full-size ones show most of them anyway. Each replaces
/// the scraps that lie along it. Both lists have most votes first, and so does the result.
void addCoarseLines(std::vector<Proposal>& lines, const std::vector<Proposal>& coarse, int level);

} // namespace houghscope
