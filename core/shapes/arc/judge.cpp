#include "core/shapes/arc/judge.h"

#include "core/evidence/ranking.h"
#include "core/geometry.h"
#include "core/geometry/point_grid.h"

#include <algorithm>
#include <array>
#include <numbers>
#include <numeric>
#include <tuple>

namespace houghscope {
namespace {

/// Even empty surroundings are taken to have an edge in so many pixels.
constexpr double minDensity = 0.02;
/// A curve gets a verdict down to this far below the least significance.
constexpr double nearMiss = 3;

/// A smooth texture is made of curves of one size, and their edges are not independent, as the test assumes. It shows
/// in many fits of that size that just fail, and few that are sure.
class LookAlikes {
public:
    /// Four to an octave.
    static int classOf(double size)
    {
        return doublings(size * size * size * size, classes - 2 * tolerance) + tolerance;
    }

    void add(int size, double significance)
    {
        constexpr double poorWithin = 4;
        constexpr double sureBeyond = 6;
        const double margin = significance - m_usualMin;
        if (margin > sureBeyond)
            ++m_sure.at(size);
        else if (margin < 0 && margin > -poorWithin)
            ++m_poor.at(size);
    }

    /// The poor fits of about this size for each sure one, and at least 1.
    double excess(int size) const
    {
        const auto near = [size](const Counts& counts) {
            return std::accumulate(counts.begin() + size - tolerance, counts.begin() + size + tolerance + 1, 1);
        };
        return std::max(1.0, 1.0 * near(m_poor) / near(m_sure));
    }

private:
    static constexpr int tolerance = 2;
    static constexpr int classes = 64;
    using Counts = std::array<int, classes>;

    double m_usualMin = minSignificance({});
    Counts m_poor{};
    Counts m_sure{};
};

/// Of so many values for each of a curve's three sizes.
double costOfChoices(double choices)
{
    constexpr double freeParameters = 3;
    return freeParameters * std::numbers::log10e * std::log(std::max(static_cast<float>(choices), 1.0F));
}

const EllipticArc& outlineOf(const Proposal& proposal)
{
    return std::get<EllipticArc>(proposal.outline);
}

/// What tells outlines apart, in pixels: an arc's middle and ends. For a whole circle, its centre and radius.
struct Landmarks {
    Point middle;
    Point first;
    Point second;
};

Landmarks landmarksOf(const EllipticArc& arc)
{
    if (arc.sweepDeg >= 360)
        return {arc.centre, {arc.a, 0}, {}};
    const Point middle = arc.a * unitVector(arc.startDeg + arc.sweepDeg / 2);
    const Point half = unitVector(arc.sweepDeg / 2);
    return {arc.centre + middle, arc.centre + turned(middle, {half.x, -half.y}), arc.centre + turned(middle, half)};
}

} // namespace

ArcJudge::ArcJudge(const Result& result, double spread)
    : frame(result.frame.size)
    , samplesPerPixel(1 / correlationLength(spread))
    , m_placeCost(searchCost(2, frame))
    , m_minListed(std::min(minSignificance(result.params), minSignificance({})) - nearMiss)
{
}

Agreement ArcJudge::agreementOf(const gpu::CurveEvidence& evidence, double tolerance, double directionChance) const
{
    const double nearby = std::min(1.0, 2 * tolerance * (evidence.density + minDensity));
    return {evidence.visible * samplesPerPixel, evidence.supported * samplesPerPixel, nearby * directionChance};
}

std::vector<ArcJudge::Weight> ArcJudge::weigh(std::span<const Trial> trials) const
{
    LookAlikes lookAlikes;
    std::vector<std::pair<Weight, int>> alone;
    for (const Trial& trial : trials) {
        // There are far fewer small curves than large ones.
        const double cost = m_placeCost + costOfChoices(trial.choices);
        const double significance = minusLogTail(trial.agreement) - cost;
        const int size = LookAlikes::classOf(trial.choices);
        lookAlikes.add(size, significance);
        if (significance >= m_minListed)
            alone.push_back({{trial.fit, significance, cost}, size});
    }
    std::vector<Weight> listed;
    listed.reserve(alone.size());
    for (const auto& [weight, size] : alone) {
        const double more = costOfChoices(lookAlikes.excess(size));
        if (weight.significance - more >= m_minListed)
            listed.push_back({weight.fit, weight.significance - more, weight.cost + more});
    }
    return listed;
}

Proposal arcProposal(const Shape& shape, const EllipticArc& outline, const gpu::CurveEvidence& evidence,
                     ArcJudge::Weight weight)
{
    Proposal proposal{{shape, weight.significance}, outline};
    proposal.supported = std::uint64_t{evidence.lastSections} << 32U | evidence.firstSections;
    proposal.searchCost = weight.cost;
    proposal.tolerance = evidence.strokeWidth / 2 + (evidence.tolerance + 0.5) * pixelsOf(evidence);
    return proposal;
}

void dropRepeats(std::vector<Proposal>& proposals, Size frame)
{
    constexpr double repeatTolerance = 1.5;
    const auto tieBreak = [](const Proposal& one) {
        const EllipticArc& arc = outlineOf(one);
        return std::tuple(arc.centre.y, arc.centre.x, arc.a, arc.b, arc.angleDeg, arc.startDeg, arc.sweepDeg,
                          one.supported, one.tolerance, kindOf(one.shape).roughness(one.shape));
    };
    // Those that stand come first, whatever their significance.
    std::vector<double> keys(proposals.size());
    std::ranges::transform(proposals, keys.begin(), &Proposal::significance);
    std::vector<int> order =
        descendingOrder(keys, [&](int a, int b) { return tieBreak(proposals[a]) < tieBreak(proposals[b]); });
    std::ranges::stable_partition(order, [&](int index) { return !proposals[index].rejection; });
    std::vector<Landmarks> marks(order.size());
    std::vector<Point> middles(order.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        marks[i] = landmarksOf(outlineOf(proposals[order[i]]));
        middles[i] = marks[i].middle;
    }
    const PointGrid grid(middles, frame);
    std::vector<bool> isRepeat(proposals.size());
    std::vector<Proposal> distinct;
    distinct.reserve(proposals.size());
    for (std::size_t i = 0; i < proposals.size(); ++i) {
        if (isRepeat[i])
            continue;
        distinct.push_back(proposals[order[i]]);
        grid.forEachNear(middles[i], repeatTolerance, [&](std::size_t j) {
            if (j > i && length(middles[j] - middles[i]) + length(marks[j].first - marks[i].first) +
                                 length(marks[j].second - marks[i].second) <=
                             repeatTolerance)
                isRepeat[j] = true;
        });
    }
    proposals = std::move(distinct);
}

} // namespace houghscope
