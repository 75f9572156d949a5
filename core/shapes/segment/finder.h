#pragma once

#include "core/evidence/finder.h"
#include "core/shapes/segment/join.h"

namespace houghscope {

/// The stages from edges to segments.
class SegmentFinder : public Finder {
public:
    explicit SegmentFinder(EdgeFinder& edges)
        : m_edges(edges)
    {
    }

    void start() override;
    Proposer collect(Result& result) override;
    void select(Result& result, std::span<Proposal> candidates) override;

private:
    double minLength();

    EdgeFinder& m_edges;
    SegmentTraceStage m_trace;
    SegmentJoinStage m_join;
};

} // namespace houghscope
