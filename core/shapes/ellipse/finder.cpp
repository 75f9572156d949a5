#include "core/evidence/conic_finder.h"
#include "core/evidence/limits.h"
#include "core/evidence/strokes.h"
#include "core/geometry.h"
#include "core/shapes/ellipse/kind.h"
#include "kernels/common/tolerances.h"
#include "kernels/ellipse/shared.h"

#include <algorithm>
#include <limits>

namespace houghscope {
namespace {

/// Two more parameters than a circle has fit more by chance.
constexpr float minSupport = 1.5F;

Ellipse ellipseFrom(const gpu::ConicFit& fit)
{
    const gpu::Conic& conic = fit.conic;
    const double oval = length({conic.ovalX, conic.ovalY});
    Ellipse ellipse = ellipseOf({conic.x, conic.y}, conic.radius + oval, conic.radius - oval,
                                toDegrees(std::atan2(double{conic.ovalY}, double{conic.ovalX})) / 2);
    ellipse.score = fit.unbroken;
    ellipse.residual = fit.residual;
    ellipse.aError = fit.aError;
    ellipse.bError = fit.bError;
    return ellipse;
}

/// Its semi-axes cannot be told apart.
bool isRound(const Ellipse& ellipse)
{
    constexpr double standardErrors = 3;
    return ellipse.a - ellipse.b <=
           std::max(SIZE_ERROR * ellipse.a, standardErrors * length({ellipse.aError, ellipse.bError}));
}

/// From pieces of edge to ellipses: kernels/ellipse/seeds.cl.
class EllipseFinder final : public ConicFinder {
public:
    using ConicFinder::ConicFinder;

    void startEarly() override { edges().pieces(); }

    void start() override
    {
        const gpu::ConicModel model{.roundness = 0,
                                    .minAxisRatio = MIN_AXIS_RATIO,
                                    .minSupport = minSupport,
                                    .minRadius = 0,
                                    .maxRadius = std::numeric_limits<float>::max(),
                                    .polarity = 0,
                                    .maxStrokeWidth = widestStroke(edges().params()),
                                    .minLogOdds = minRoughLogOdds(edges().params()),
                                    .minWindowLogOdds = minRoughLogOdds({}),
                                    .listsAll = 0};
        m_fitMemo.update(seeds(), model.maxStrokeWidth, model.minLogOdds,
                         [&] { verifier().run(edges(), m_seeds, m_merits, model, "ellipse fit"); });
    }

    Proposer collect(Result& result) override
    {
        const double minScore = result.params.of<Ellipse>().score.value_or(usualEllipseScore);
        result.resolved.of<Ellipse>().score = minScore;
        return [&result, minScore, found = fits()](std::vector<Proposal>& proposals) {
            for (const auto& [fit, significance] : weighFits(found, result.params, 1, result.frame.size)) {
                const Ellipse ellipse = ellipseFrom(fit);
                // The kernel's sections start from +x.
                const EllipticArc outline{ellipse.centre, ellipse.a, ellipse.b, ellipse.angleDeg, -ellipse.angleDeg};
                Proposal& proposal = proposals.emplace_back(conicProposal({ellipse, significance}, outline, fit));
                proposal.precedence = isRound(ellipse) ? Precedence::Spare : Precedence::Needed;
                requireAtLeast(proposal, {"ellipse-score", "score", ellipse.score, minScore});
            }
        };
    }

    void select(Result& result, std::span<Proposal> candidates) override
    {
        const KindParams<Ellipse>& params = result.params.of<Ellipse>();
        for (Candidate& candidate : candidates) {
            const auto& ellipse = std::get<Ellipse>(candidate.shape);
            requireAtLeast(candidate, {"axis-min", "b", ellipse.b, params.axisMin}, sizeSlack);
            requireAtMost(candidate, {"axis-max", "a", ellipse.a, params.axisMax}, sizeSlack);
            requireAtLeast(candidate, {"axis-ratio", "axis ratio", axisRatio(ellipse), params.ratioMin},
                           sizeSlack / ellipse.a);
        }
        keepSurest(result, candidates, "max-ellipses", params.maxCount);
    }

    DevicePicture votePicture(const StageView& /*view*/) override
    {
        Runtime& runtime = edges().runtime();
        const Size size = edges().layout().size();
        seeds();
        runtime.reserveZeroed(m_picture, size.area() * sizeof(cl_int));
        runtime.launch({"ellipse/views.cl", "drawSeeds"}, runtime.listTeams(Team::Tile), edges().pieces().list,
                       edges().pieces().capacity, m_seeds.buffer(), m_seeds.capacity(), m_merits, size, m_picture);
        return {m_picture, packed(size), gpu::PaintVotes};
    }

private:
    Revision seeds()
    {
        const Pieces& pieces = edges().pieces();
        const Layout& layout = edges().layout();
        return m_seedMemo.update(pieces.revision, [&] {
            Runtime& runtime = edges().runtime();
            runtime.enterStage("ellipse seeds");
            const auto capacity = static_cast<std::size_t>(pieces.capacity);
            m_pairs.reset(runtime, capacity * 20);
            m_seeds.reset(runtime, capacity * 2);
            runtime.reserve(m_merits, capacity * gpu::SeedsAPiece * sizeof(cl_float));
            const int teams = runtime.listTeams(Team::Small);
            runtime.launch({"ellipse/seeds.cl", "pairPieces", Team::Small}, teams, layout.table, pieces.list,
                           pieces.capacity, pieces.cells, m_pairs.capacity(), m_pairs.buffer(), m_merits);
            runtime.launch({"ellipse/seeds.cl", "proposeEllipses", Team::Small}, teams, pieces.list, m_pairs.buffer(),
                           m_pairs.capacity(), m_merits, m_seeds.capacity(), m_seeds.buffer());
        });
    }

    Memo<Revision> m_seedMemo;
    Memo<Revision, float, float> m_fitMemo;
    DeviceList<cl_int2> m_pairs;
    DeviceList<gpu::ConicSeed> m_seeds;
    Buffer m_merits;
    Buffer m_picture;
};

} // namespace

std::unique_ptr<Finder> EllipseKind::makeFinder(EdgeFinder& edges) const
{
    return std::make_unique<EllipseFinder>(edges);
}

} // namespace houghscope
