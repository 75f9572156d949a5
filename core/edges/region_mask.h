#pragma once

#include "core/edges/layout.h"
#include "core/region.h"

namespace houghscope {

/// A byte for each element of the layout: 255 where edges count, else 0. A pixel counts by its centre.
std::vector<std::uint8_t> drawRegionMask(const Layout& layout, const RegionParams& regions);

} // namespace houghscope
