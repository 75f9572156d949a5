#pragma once

#include "core/shapes/kind.h"
#include "core/stage_view.h"

namespace houghscope {

struct StageSpec {
    Stage stage = Stage::Source;
    std::string_view key;
    std::string_view label;
    const Kind* kind = nullptr; ///< Whose accumulator it is.
};

/// In the order of Stage: the stages up to the edges, then the accumulator of each kind that has one.
std::span<const StageSpec> stageTable();
std::vector<std::string_view> stageNames();
const StageSpec& stageSpec(Stage stage);

/// Null for a stage that is no accumulator.
const VoteSpace* voteSpaceOf(Stage stage);
bool isVotes(Stage stage);
bool coversFrame(Stage stage);

/// Whether the stage can be shown at each level of the pyramid.
constexpr bool hasLevels(Stage stage)
{
    return stage == Stage::Blurred || stage == Stage::Gradient || stage == Stage::Edges;
}

} // namespace houghscope
