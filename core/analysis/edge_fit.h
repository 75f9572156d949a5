#pragma once

#include "core/stage_view.h"
#include "core/tuning/example.h"

namespace houghscope {

/// A drawing moved onto the result's edges that it was meant to follow; nothing if under a third of it has any.
std::optional<Example> fittedToEdges(const Example& drawing, std::span<const EdgePoint> edges, const Result& result);

} // namespace houghscope
