#pragma once

#include "core/edges/edge_finder.h"
#include "core/shapes/segment/join.h"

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
    double leastLength();

    EdgeFinder& m_edges;
    SegmentTraceStage m_trace;
    SegmentJoinStage m_join;
};

} // namespace houghscope
