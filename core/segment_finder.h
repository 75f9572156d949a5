#pragma once

#include "core/edge_finder.h"
#include "core/stages/segments.h"

namespace houghscope {

/// The stages from edges to segments.
class SegmentFinder {
public:
    explicit SegmentFinder(EdgeFinder& edges)
        : m_edges(edges)
    {
    }

    /// Enqueues the work.
    void start();
    /// Waits for the device.
    void collect(Result& result);

private:
    EdgeFinder& m_edges;
    SegmentStage m_segments;
};

} // namespace houghscope
