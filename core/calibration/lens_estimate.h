#pragma once

#include "core/lens.h"
#include "core/stage_view.h"

#include <span>

namespace houghscope {

/// The radial distortion that best straightens the long, smooth edges of an uncorrected picture. Empty if there are
/// too few of them to tell.
std::optional<Lens> estimateLens(std::span<const EdgePoint> edges, Size frame);

} // namespace houghscope
