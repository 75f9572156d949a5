#pragma once

#include "core/shapes/line/line.h"
#include "core/stage_view.h"

namespace houghscope {

struct RhoRows {
    int zero = 0; ///< The row of rho 0.
    int count = 0;
};

/// The rows that a view shows of an accumulator of so many bins.
RhoRows rhoRows(const StageView& view, Size frame, const LineSpaceParams& space, int bins);

} // namespace houghscope
