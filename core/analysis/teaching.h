#pragma once

#include "core/analyzer.h"

#include <span>

namespace houghscope {

/// Adds a check of these detections to the plan, with whatever features it lacks for them, and with enough of the
/// part's others to locate it by. Each remembers its polarity. Throws ParamError if the plan's part is not in this
/// picture.
void teach(Plan& plan, Check check, std::span<const Identity> shapes, const Analysis& analysis);

} // namespace houghscope
