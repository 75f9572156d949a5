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

/// An arc must rise this many of its level's pixels above its chord, or a straight edge would fit it too.
constexpr double minRise = 1;

Arc arcFrom(const gpu::ArcFit& fit)
{
    const double middle = std::atan2(double{fit.middleY}, double{fit.middleX});
    Arc arc = arcOf({fit.circle.x, fit.circle.y}, fit.circle.radius, toDegrees(middle - fit.halfSweep),
                    toDegrees(2.0 * fit.halfSweep));
    arc.residual = fit.evidence.residual * pixelsOf(fit.evidence);
    arc.radiusError = fit.radiusError;
    return arc;
}

/// A small corner has few samples, and is told from chance only by how exactly they fit. As in LSD, the tolerances
/// close on what the edges need, down to what they can be measured to.
Agreement arcAgreement(const gpu::CurveEvidence& evidence, const ArcJudge& judge)
{
    constexpr double finestTolerance = 0.05;
    constexpr double finestTurn = 0.03;
    const double tolerance = std::clamp<double>(2 * evidence.residual, finestTolerance, evidence.tolerance);
    const double turn = std::clamp<double>(2 * std::sqrt(evidence.misalignment), finestTurn, CURVE_MAX_TURN);
    return judge.agreementOf(evidence, tolerance, chanceOfDirection(turn));
}

void judgeArcs(std::span<const gpu::ArcFit> fits, double minSweep, const ArcJudge& judge,
               std::vector<Proposal>& proposals)
{
    std::vector<ArcJudge::Trial> trials;
    trials.reserve(fits.size());
    for (std::size_t i = 0; i < fits.size(); ++i) {
        const gpu::ArcFit& fit = fits[i];
        const double sine = std::sin(fit.halfSweep / 2);
        if (2 * sine * sine * fit.circle.radius < minRise * pixelsOf(fit.evidence))
            continue;
        // Besides its place: how far one end lies from the other, each way, and its rise.
        const double choices = fit.circle.radius * fit.halfSweep * judge.samplesPerPixel;
        trials.push_back({i, arcAgreement(fit.evidence, judge), choices});
    }
    const std::vector<ArcJudge::Weight> weights = judge.weigh(trials);
    proposals.reserve(weights.size());
    for (const ArcJudge::Weight& weight : weights) {
        const gpu::ArcFit& fit = fits[weight.fit];
        const Arc arc = arcFrom(fit);
        const EllipticArc outline{arc.centre, arc.radius, arc.radius, 0, arc.startDeg, arc.sweepDeg};
        Proposal proposal = arcProposal(arc, outline, fit.evidence, weight);
        proposal.precedence = Precedence::Part;
        requireAtLeast(proposal, {"arc-sweep", "sweep", arc.sweepDeg, minSweep});
        proposals.push_back(proposal);
    }
    dropRepeats(proposals, judge.frame);
}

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
        return std::bind_front(judgeArcs, m_fits.items(m_edges.runtime()), result.params.of<Arc>().sweepMin,
                               ArcJudge(result, m_edges.features().spread));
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
