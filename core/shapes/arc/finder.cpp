#include "core/evidence/finder.h"

#include "core/evidence/limits.h"
#include "core/evidence/strokes.h"
#include "core/geometry.h"
#include "core/runtime/device_list.h"
#include "core/shapes/arc/judge.h"
#include "core/shapes/arc/kind.h"
#include "kernels/arc/shared.h"

#include <algorithm>

namespace houghscope {
namespace {

/// From pieces of edge to arcs: kernels/arc/fit.cl.
class ArcFinder final : public Finder {
public:
    explicit ArcFinder(EdgeFinder& edges)
        : m_edges(edges)
    {
    }

    void startEarly() override { m_edges.pieces(); }

    void start() override
    {
        Runtime& runtime = m_edges.runtime();
        const Layout& layout = m_edges.layout();
        const Edges& edges = m_edges.edges();
        const Features& features = m_edges.features();
        const Pieces& pieces = m_edges.pieces();
        const float stroke = widestStroke(m_edges.params());
        m_memo.update(pieces.revision, stroke, [&] {
            runtime.enterStage("arc fit");
            m_fits.reset(runtime, static_cast<std::size_t>(pieces.capacity));
            runtime.launch({"arc/fit.cl", "fitArcs", Team::Small}, runtime.listTeams(Team::Small), edges.bits,
                           features.values, layout.table, features.hasPolarity, features.spread, stroke, pieces.list,
                           pieces.capacity, m_fits.capacity(), m_fits.buffer());
            m_fits.startReading(runtime);
        });
    }

    Proposer collect(Result& result) override
    {
        return std::bind_front(judgeArcs, m_fits.items(m_edges.runtime()), std::cref(result),
                               m_edges.features().spread);
    }

    void select(Result& result, std::span<Proposal> candidates) override
    {
        const KindParams<Arc>& params = result.params.of<Arc>();
        for (Candidate& candidate : candidates) {
            const double radius = std::get<Arc>(candidate.shape).radius;
            requireAtLeast(candidate, {"arc-radius-min", "radius", radius, params.radiusMin}, sizeSlack);
            requireAtMost(candidate, {"arc-radius-max", "radius", radius, params.radiusMax}, sizeSlack);
        }
        keepSurest(result, candidates, "max-arcs", params.maxCount);
    }

    DevicePicture votePicture(const StageView& /*view*/) override
    {
        Runtime& runtime = m_edges.runtime();
        const Size size = m_edges.layout().size();
        const Pieces& pieces = m_edges.pieces();
        runtime.reserveZeroed(m_picture, size.area() * sizeof(cl_int));
        runtime.launch({"arc/views.cl", "drawPieces"}, runtime.listTeams(Team::Tile), pieces.list, pieces.capacity,
                       size, m_picture);
        return {m_picture, packed(size), gpu::PaintVotes};
    }

private:
    EdgeFinder& m_edges;
    Memo<Revision, float> m_memo;
    DeviceList<gpu::ArcFit> m_fits;
    Buffer m_picture;
};

} // namespace

std::unique_ptr<Finder> ArcKind::makeFinder(EdgeFinder& edges) const
{
    return std::make_unique<ArcFinder>(edges);
}

} // namespace houghscope
