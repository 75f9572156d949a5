#include "core/evidence/finder.h"

#include "core/evidence/coarse_level.h"
#include "core/evidence/limits.h"
#include "core/evidence/significance.h"
#include "core/evidence/strokes.h"
#include "core/shapes/segment/kind.h"
#include "core/shapes/segment/trace.h"

#include <algorithm>

namespace houghscope {
namespace {

class SegmentFinder final : public Finder {
public:
    explicit SegmentFinder(EdgeFinder& edges)
        : m_edges(edges)
    {
    }

    int levelCount(Size size, const Params& params) const override { return coarseLevel(size, params) + 1; }

    void start() override
    {
        const Params& params = m_edges.params();
        const Size size = m_edges.layout().size();
        const auto gap = static_cast<float>(params.of<Segment>().gap);
        // What a longer setting rules out is still listed, for its verdict.
        const auto listedLength = static_cast<float>(std::min(minLength(), automaticSegmentLength(size)));
        const auto width = static_cast<float>(params.strokeWidth.value_or(straightStrokeWidth));
        m_fine.run(m_edges, {0, gap, listedLength, width});
        if (const int level = coarseLevel(size, params); level > 0)
            m_coarse.run(m_edges, {level, std::ldexp(gap, -level), listedLength, width});
    }

    Proposer collect(Result& result) override
    {
        const double minimum = minLength();
        result.resolved.of<Segment>().length = minimum;
        const int level = coarseLevel(result.frame.size, result.params);
        const TracedSegments fine = m_fine.traced(m_edges.runtime());
        const TracedSegments coarse = level > 0 ? m_coarse.traced(m_edges.runtime()) : TracedSegments{};
        return [&result, minimum, level, fine, coarse](std::vector<Proposal>& proposals) {
            const Size frame = result.frame.size;
            const double correlation = correlationAlongEdges(result.params.gradient);
            judgeSegments(fine, frame, correlation, minimum, proposals);
            if (level == 0)
                return;
            std::vector<Proposal> small;
            judgeSegments(coarse, {frame.width >> level, frame.height >> level}, correlation, minimum / (1 << level),
                          small);
            addCoarse(proposals, small, level, frame, &Proposal::significance);
        };
    }

    void select(Result& result, std::span<Proposal> candidates) override
    {
        keepSurestInRanges(result, candidates, "max-segments", 0,
                           [](const Shape& shape) { return thetaOf(std::get<Segment>(shape)); });
        keepSurest(result, candidates, "max-segments", result.params.of<Segment>().maxCount);
    }

private:
    double minLength() const
    {
        return m_edges.params().of<Segment>().length.value_or(automaticSegmentLength(m_edges.layout().size()));
    }

    EdgeFinder& m_edges;
    SegmentStage m_fine;
    SegmentStage m_coarse;
};

} // namespace

std::unique_ptr<Finder> SegmentKind::makeFinder(EdgeFinder& edges) const
{
    return std::make_unique<SegmentFinder>(edges);
}

} // namespace houghscope
