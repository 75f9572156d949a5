#pragma once

#include "core/result.h"

namespace houghscope {

/// The detector works on levels, in which a camera's gamma moves a blurred edge towards its dark side. This gives the
/// result's round shapes the sizes that they have in light. Unless Result::resolved has the gamma, it is taken from
/// the surest shapes and the file. It costs a few microseconds unless those have plain levels on both sides.
void measureSizesInLight(Result& result);

} // namespace houghscope
