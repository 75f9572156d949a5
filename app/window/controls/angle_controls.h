#pragma once

#include "app/window/workspace.h"

namespace houghscope {

/// Shows the ranges of `angles` on an accumulator that has theta across, and lets them be dragged there.
class AngleControls {
public:
    explicit AngleControls(const Workspace& workspace);
};

} // namespace houghscope
