#pragma once

#include "core/frame.h"
#include "core/params.h"

#include <functional>

namespace houghscope {

struct Workspace;

/// Goes on to `mark` at once, unless marks on the frame that is shown would replace those of another: then it asks.
void askToReplaceScale(const Workspace& workspace, const std::function<void()>& mark);

/// Readies the scale for marks on this frame. Those of another picture go, and a scale that is for all stays so.
void beginMarking(ScaleParams& scale, const Frame& frame);

/// Moves the regions, and the marks that apply to this frame, to where they will lie once its mirroring is switched.
void mirrorMarks(Params& params, Frame frame);

} // namespace houghscope
