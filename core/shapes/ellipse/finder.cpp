#include "core/shapes/finder.h"
#include "core/geometry/angles.h"
#include "core/runtime/device_list.h"
#include "core/shapes/curve_evidence.h"
#include "core/shapes/ellipse/kind.h"
#include "core/shapes/limits.h"
#include "kernels/common/shared.h"
#include "kernels/ellipse/shared.h"

#include <algorithm>
#include <ranges>

namespace houghscope {
namespace {

/// Semi-axes that differ by less than this many pixels, or this share, or three standard errors, make a circle.
constexpr double roundPixels = 0.5;
constexpr double roundShare = 0.03;
/// Five parameters can bend through the edges of several shapes, so more than half of its support must be its own.
constexpr double leastOwnShare = 0.7;
constexpr double nearMiss = 0.9;

/// What lies outside the picture counts half against it.
double scoreOf(const gpu::EllipseFit& fit)
{
    return fit.followed / ((1.0 + fit.visible) / 2);
}

Ellipse ellipseFrom(const gpu::EllipseFit& fit)
{
    const gpu::Conic& conic = fit.conic;
    const double oval = length({conic.ovalX, conic.ovalY});
    Ellipse ellipse = ellipseOf({conic.x, conic.y}, conic.radius + oval, conic.radius - oval,
                                toDegrees(std::atan2(double{conic.ovalY}, double{conic.ovalX})) / 2);
    ellipse.score = scoreOf(fit);
    ellipse.residual = fit.evidence.residual * pixelsOf(fit.evidence);
    ellipse.aError = fit.aError;
    ellipse.bError = fit.bError;
    return ellipse;
}

/// For each height of step, the share of the picture's fits whose edges are at least as bold.
using BolderShares = std::array<double, gpu::GrayLevels>;

std::size_t contrastOf(const gpu::EllipseFit& fit)
{
    return static_cast<std::size_t>(fit.evidence.contrast);
}

BolderShares bolderShares(std::span<const gpu::EllipseFit> fits)
{
    BolderShares shares{};
    for (const gpu::EllipseFit& fit : fits)
        ++shares.at(contrastOf(fit));
    double bolder = 1;
    for (double& share : std::views::reverse(shares)) {
        bolder += share;
        share = bolder / static_cast<double>(fits.size() + 1);
    }
    return shares;
}

Agreement ellipseAgreement(const gpu::EllipseFit& fit, const BolderShares& bolder, const CurveJudge& judge)
{
    static const double directionChance = chanceOfDirection(CURVE_MAX_TURN);
    Agreement agreement = judge.agreementOf(fit.evidence, fit.evidence.reach, directionChance);
    // Any two parallel edges follow the flanks of a slender ellipse, so it counts as the circle of its area would.
    const double oval = length({fit.conic.ovalX, fit.conic.ovalY});
    const double roundness = std::sqrt((fit.conic.radius - oval) / (fit.conic.radius + oval));
    agreement.samples *= roundness;
    agreement.hits *= roundness;
    // Chance gives a bold outline less often than a faint one. Its mean says only half of what its weakest part would.
    agreement.chance *= std::sqrt(bolder.at(contrastOf(fit)));
    return agreement;
}

bool isRound(const Ellipse& ellipse)
{
    return ellipse.a - ellipse.b <=
           std::max({roundPixels, roundShare * ellipse.a, 3 * length({ellipse.aError, ellipse.bError})});
}

void judgeEllipses(std::span<const gpu::EllipseFit> fits, double leastScore, const CurveJudge& judge,
                   std::vector<Contender>& contenders)
{
    const BolderShares bolder = bolderShares(fits);
    std::vector<CurveJudge::Trial> trials;
    trials.reserve(fits.size());
    for (std::size_t i = 0; i < fits.size(); ++i) {
        const double score = scoreOf(fits[i]);
        if (const bool isUsual = score >= nearMiss * usualEllipseScore; isUsual || score >= nearMiss * leastScore)
            trials.push_back({i, ellipseAgreement(fits[i], bolder, judge), fits[i].conic.radius, isUsual});
    }
    const std::vector<CurveJudge::Weight> weights = judge.weigh(trials);
    contenders.reserve(weights.size());
    for (const CurveJudge::Weight& weight : weights) {
        const gpu::EllipseFit& fit = fits[weight.fit];
        if (scoreOf(fit) < nearMiss * leastScore)
            continue;
        const Ellipse ellipse = ellipseFrom(fit);
        // The kernel's sections start from +x.
        const EllipticArc outline{ellipse.centre, ellipse.a, ellipse.b, ellipse.angleDeg, -ellipse.angleDeg};
        Contender contender = curveContender(ellipse, outline, fit.evidence, weight);
        contender.leastOwnShare = leastOwnShare;
        contender.precedence = isRound(ellipse) ? Precedence::Spare : Precedence::Needed;
        requireAtLeast(contender, {"ellipse-score", "score", ellipse.score, leastScore});
        contenders.push_back(contender);
    }
    dropRepeats(contenders, judge.frame);
}

/// From pieces of edge to ellipses: kernels/ellipse/seeds.cl and ellipse/fit.cl.
class EllipseFinder final : public Finder {
public:
    explicit EllipseFinder(EdgeFinder& edges)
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
        const float stroke = widestStroke(m_edges.params());
        m_fitMemo.update(seeds(), stroke, [&] {
            runtime.enterStage("ellipse fit");
            m_fits.reset(runtime, static_cast<std::size_t>(m_seeds.capacity()));
            runtime.launch({"ellipse/fit.cl", "fitEllipses", Team::Small}, runtime.listTeams(Team::Small), edges.bits,
                           features.values, layout.table, features.hasPolarity, features.spread, stroke,
                           m_seeds.buffer(), m_seeds.capacity(), m_merits, m_fits.capacity(), m_fits.buffer());
            m_fits.startReading(runtime);
        });
    }

    Proposal collect(Result& result) override
    {
        const double leastScore = ellipseParams(result.params).score.value_or(usualEllipseScore);
        ellipseParams(result.resolved).score = leastScore;
        return std::bind_front(judgeEllipses, m_fits.items(m_edges.runtime()), leastScore,
                               CurveJudge(result, m_edges.features().spread));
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
        Runtime& runtime = m_edges.runtime();
        const Size size = m_edges.layout().size();
        seeds();
        runtime.reserveZeroed(m_picture, size.area() * sizeof(cl_int));
        runtime.launch({"ellipse/views.cl", "drawSeeds"}, runtime.listTeams(Team::Tile), m_edges.pieces().list,
                       m_edges.pieces().capacity, m_seeds.buffer(), m_seeds.capacity(), m_merits, size, m_picture);
        return {m_picture, packed(size), gpu::PaintVotes};
    }

private:
    Revision seeds()
    {
        const Pieces& pieces = m_edges.pieces();
        const Layout& layout = m_edges.layout();
        return m_seedMemo.update(pieces.revision, [&] {
            Runtime& runtime = m_edges.runtime();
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

    EdgeFinder& m_edges;
    Memo<Revision> m_seedMemo;
    Memo<Revision, float> m_fitMemo;
    DeviceList<cl_int2> m_pairs;
    DeviceList<gpu::EllipseSeed> m_seeds;
    Buffer m_merits;
    DeviceList<gpu::EllipseFit> m_fits;
    Buffer m_picture;
};

} // namespace

std::unique_ptr<Finder> EllipseKind::makeFinder(EdgeFinder& edges) const
{
    return std::make_unique<EllipseFinder>(edges);
}

} // namespace houghscope
