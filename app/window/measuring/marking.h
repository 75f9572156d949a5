#pragma once

#include "core/frame.h"
#include "core/params.h"

namespace houghscope {

/// Readies the scale for marks on this frame. Those of another picture go, and a scale that is for all stays so.
void beginMarking(ScaleParams& scale, const Frame& frame);

/// Moves the regions, and the marks that apply to this frame, to where they will lie once its mirroring is switched.
void mirrorMarks(Params& params, Frame frame);

} // namespace houghscope
