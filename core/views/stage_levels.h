#pragma once

#include "core/stage_view.h"

namespace houghscope {

/// Whether the stage can be shown at each level of the pyramid.
constexpr bool hasLevels(Stage stage)
{
    return stage == Stage::Blurred || stage == Stage::Gradient || stage == Stage::Edges;
}

} // namespace houghscope
