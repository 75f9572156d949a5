#pragma once

#include "core/edges/edge_finder.h"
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
    /// Waits for the device. Adds its shapes, strongest first, and the values that its `auto`s chose.
    virtual void collect(Result& result) = 0;

    virtual void addDistributions(Distributions& /*distributions*/) {}
    /// For a kind with a VoteSpace: enqueues drawing it, and gives its size if that is not the frame's.
    virtual DevicePicture votePicture(const StageView& /*view*/) { return {}; }
    virtual std::optional<Size> voteCells() { return std::nullopt; }
};

} // namespace houghscope
