#include "core/evidence/conic_finder.h"
#include "core/geometry/angles.h"
#include "core/shapes/ellipse/kind.h"
#include "core/shapes/limits.h"
#include "core/shapes/strokes.h"
#include "kernels/ellipse/shared.h"

#include <algorithm>

namespace houghscope {
namespace {

/// Semi-axes that differ by less than this many pixels, or this share, or three standard errors, make a circle.
constexpr double roundPixels = 0.5;
constexpr double roundShare = 0.03;
/// Five parameters can bend through the edges of several shapes, so more than half of its support must be its own.
constexpr double leastOwnShare = 0.7;

Ellipse ellipseFrom(const gpu::ConicFit& fit)
{
    const gpu::Conic& conic = fit.conic;
    const double oval = length({conic.ovalX, conic.ovalY});
    Ellipse ellipse = ellipseOf({conic.x, conic.y}, conic.radius + oval, conic.radius - oval,
                                toDegrees(std::atan2(double{conic.ovalY}, double{conic.ovalX})) / 2);
    ellipse.score = fit.score;
    ellipse.residual = fit.residual;
    ellipse.aError = fit.aError;
    ellipse.bError = fit.bError;
    return ellipse;
}

bool isRound(const Ellipse& ellipse)
{
    return ellipse.a - ellipse.b <=
           std::max({roundPixels, roundShare * ellipse.a, 3 * length({ellipse.aError, ellipse.bError})});
}

/// From pieces of edge to ellipses: kernels/ellipse/seeds.cl and ellipse/fit.cl.
class EllipseFinder final : public ConicFinder {
public:
    using ConicFinder::ConicFinder;

    void startEarly() override { edges().pieces(); }

    void start() override
    {
        Runtime& runtime = edges().runtime();
        const Layout& layout = edges().layout();
        const Buffer& bits = edges().edges().bits;
        const Features& features = edges().features();
        const float stroke = widestStroke(edges().params());
        m_fitMemo.update(seeds(), stroke, [&] {
            const auto capacity = static_cast<std::size_t>(m_seeds.capacity());
            const auto fit = [&](const RawList& from) {
                runtime.enterStage("ellipse fit");
                runtime.launch({"ellipse/fit.cl", "fitEllipses", Team::Small}, runtime.listTeams(Team::Small), bits,
                               features.values, layout.table, features.hasPolarity, features.spread, stroke,
                               from.buffer(), from.capacity(), m_merits, verifier().cells(),
                               verifier().fits().capacity(), verifier().fits().buffer());
            };
            verifier().reset(runtime, layout.size(), capacity);
            fit(m_seeds);
            m_moved.reset(runtime, capacity);
            verifier().reseed(edges(), m_moved);
            fit(m_moved);
            verifier().finish(edges());
        });
    }

    Proposal collect(Result& result) override
    {
        const double leastScore = ellipseParams(result.params).score.value_or(usualEllipseScore);
        ellipseParams(result.resolved).score = leastScore;
        return [&result, leastScore, found = fits()](std::vector<Contender>& contenders) {
            for (const auto& [fit, significance] : weighFits(found, result.params, 1)) {
                const Ellipse ellipse = ellipseFrom(*fit);
                // The kernel's sections start from +x.
                const EllipticArc outline{ellipse.centre, ellipse.a, ellipse.b, ellipse.angleDeg, -ellipse.angleDeg};
                Contender& contender = contenders.emplace_back(conicContender({ellipse, significance}, outline, *fit));
                contender.leastOwnShare = leastOwnShare;
                contender.precedence = isRound(ellipse) ? Precedence::Spare : Precedence::Needed;
                requireAtLeast(contender, {"ellipse-score", "score", ellipse.score, leastScore});
            }
        };
    }

    void select(Result& result, std::span<Contender> candidates) override
    {
        const KindParams<Ellipse>& params = ellipseParams(result.params);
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
    Memo<Revision, float> m_fitMemo;
    DeviceList<cl_int2> m_pairs;
    DeviceList<gpu::ConicSeed> m_seeds;
    Buffer m_merits;
    DeviceList<gpu::ConicSeed> m_moved;
    Buffer m_picture;
};

} // namespace

std::unique_ptr<Finder> EllipseKind::makeFinder(EdgeFinder& edges) const
{
    return std::make_unique<EllipseFinder>(edges);
}

} // namespace houghscope
