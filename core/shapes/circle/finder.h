#pragma once

#include "core/edges/edge_finder.h"
#include "core/shapes/circle/fit.h"
#include "core/stage_view.h"

namespace houghscope {

/// The stages from edges to circles.
class CircleFinder {
public:
    explicit CircleFinder(EdgeFinder& edges)
        : m_edges(edges)
    {
    }

    /// Enqueues the work.
    void start();
    /// Waits for the device.
    void collect(Result& result);

    Histogram scoreCounts();

    /// Enqueues drawing the votes as full-size ints: for one radius, or the best over all as a percentage of what a
    /// centre needs.
    const Buffer& votePicture(std::optional<double> radius);

private:
    const CircleVotes& votes();

    EdgeFinder& m_edges;
    CircleVoteStage m_votes;
    CircleFitStage m_fit;
    Buffer m_picture;
};

} // namespace houghscope
