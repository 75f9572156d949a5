#pragma once

#include "core/edges/device_picture.h"
#include "core/edges/edge_finder.h"
#include "core/evidence/competition.h"
#include "core/stage_view.h"

namespace houghscope {

/// Adds a kind's candidates in a fixed order. It runs beside those of other kinds, so it calls neither OpenCL nor the
/// EdgeFinder, and changes no parameters but its own.
using Proposer = std::function<void(std::vector<Proposal>& proposals)>;

/// The stages from edges to the shapes of one kind.
class Finder {
public:
    Finder() = default;
    Finder(const Finder&) = delete;
    Finder& operator=(const Finder&) = delete;
    virtual ~Finder() = default;

    /// The levels of the pyramid that it reads.
    virtual int levelCount(Size size, const Params& /*params*/) const { return maxLevelCount(size); }
    /// Enqueues a part of the work that takes long but leaves a GPU mostly idle, and so should begin before any kind's
    /// rest.
    virtual void startEarly() {}
    /// Enqueues the work.
    virtual void start() = 0;
    /// Waits for the device, and adds to `result` the values that its `auto`s chose, at the latest in the proposal.
    virtual Proposer collect(Result& result) = 0;
    /// Once the proposal has run: may lower the significance of its candidates, with the help of the device.
    virtual void verify(std::span<Proposal> /*candidates*/) {}
    /// After the competition, and surest first: rejects what its parameters rule out among the rest.
    virtual void select(Result& result, std::span<Proposal> candidates) = 0;

    virtual void addDistributions(Distributions& /*distributions*/) {}
    /// For a kind with a VoteSpace: enqueues drawing it, and gives its size if that is not the frame's.
    virtual DevicePicture votePicture(const StageView& /*view*/) { return {}; }
    virtual std::optional<Size> voteCells(const StageView& /*view*/) { return std::nullopt; }
};

} // namespace houghscope
