#pragma once

#include "core/result.h"

namespace houghscope {

/// Each applies `angles` and the most to keep to one of the result's lists, strongest first, and warns of what it cut.
void limitLines(Result& result);
void limitSegments(Result& result);
void limitCircles(Result& result);

} // namespace houghscope
