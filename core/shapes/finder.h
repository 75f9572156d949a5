#pragma once

#include "core/edges/edge_finder.h"
#include "core/shapes/competition.h"
#include "core/stage_view.h"
#include "core/views/render.h"

namespace houghscope {

/// The stages from edges to the shapes of one kind.
class Finder {
public:
    Finder() = default;
    Finder(const Finder&) = delete;
    Finder& operator=(const Finder&) = delete;
    virtual ~Finder() = default;

    /// Enqueues the work.
    virtual void start() = 0;
    /// Waits for the device. Adds its candidates in a fixed order, and to `result` the values that its `auto`s chose.
    virtual void propose(Result& result, std::vector<Contender>& contenders) = 0;
    /// After the competition, and surest first: rejects what its parameters rule out among the rest.
    virtual void select(Result& result, std::span<Candidate> candidates) = 0;

    virtual void addDistributions(Distributions& /*distributions*/) {}
    /// For a kind with a VoteSpace: enqueues drawing it, and gives its size if that is not the frame's.
    virtual DevicePicture votePicture(const StageView& /*view*/) { return {}; }
    virtual std::optional<Size> voteCells(const StageView& /*view*/) { return std::nullopt; }
};

} // namespace houghscope
