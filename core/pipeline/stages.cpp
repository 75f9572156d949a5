#include "core/views.h"

#include <algorithm>

namespace houghscope {
namespace {

std::vector<StageSpec> makeTable()
{
    std::vector<StageSpec> stages;
    for (const auto& [key, label] : {std::pair{"source", "Source"},
                                     {"gray", "Grey"},
                                     {"equalized", "Equalised"},
                                     {"blurred", "Blurred"},
                                     {"gradient", "Gradient"},
                                     {"edges", "Edges"}})
        stages.push_back({static_cast<Stage>(stages.size()), key, label});
    for (const Kind* kind : kinds()) {
        if (const VoteSpace* space = kind->voteSpace())
            stages.push_back({static_cast<Stage>(stages.size()), space->key(), space->label(), kind});
    }
    return stages;
}

const std::vector<StageSpec>& table()
{
    static const std::vector<StageSpec> stages = makeTable();
    return stages;
}

} // namespace

std::span<const StageSpec> stageTable()
{
    return table();
}

std::vector<std::string_view> stageNames()
{
    std::vector<std::string_view> keys(table().size());
    std::ranges::transform(table(), keys.begin(), &StageSpec::key);
    return keys;
}

const StageSpec& stageSpec(Stage stage)
{
    return table().at(static_cast<std::size_t>(stage));
}

Stage voteStage(const Kind& kind)
{
    return table().at(std::ranges::find(table(), &kind, &StageSpec::kind) - table().begin()).stage;
}

const VoteSpace* voteSpaceOf(Stage stage)
{
    return isVotes(stage) ? stageSpec(stage).kind->voteSpace() : nullptr;
}

bool isVotes(Stage stage)
{
    return stageSpec(stage).kind != nullptr;
}

bool coversFrame(Stage stage)
{
    return !isVotes(stage) || voteSpaceOf(stage)->coversFrame();
}

} // namespace houghscope
