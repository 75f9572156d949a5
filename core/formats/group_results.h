#pragma once

#include "core/analyzer.h"
#include "core/text.h"

namespace houghscope {

/// Adds the counts, and what was derived from the lines, as far as the parameters ask for them.
void addGroups(JsonObjectText& frame, const Analysis& analysis);

} // namespace houghscope
