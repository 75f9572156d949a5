#pragma once

#include "core/evidence/finder.h"
#include "core/shapes/segment/join.h"
#include "core/shapes/segment/selection.h"

namespace houghscope {

/// The stages from edges to segments.
class SegmentFinder : public Finder {
public:
    explicit SegmentFinder(EdgeFinder& edges)
        : m_edges(edges)
    {
    }

    int levelCount(Size size, const Params& params) const override;
    void start() override;
    Proposer collect(Result& result) override;
    void select(Result& result, std::span<Proposal> candidates) override;

private:
    /// On one level of the pyramid.
    struct Stages {
        SegmentTraceStage trace;
        SegmentJoinStage join;
    };

    double minLength();
    void start(Stages& stages, int level);
    TracedSegments traced(Stages& stages);

    EdgeFinder& m_edges;
    Stages m_fine;
    Stages m_coarse;
};

} // namespace houghscope
