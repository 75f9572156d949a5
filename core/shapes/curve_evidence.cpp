#include "core/shapes/curve_evidence.h"

#include "core/geometry/angles.h"
#include "core/geometry/point_grid.h"
#include "core/shapes/ranking.h"
#include "core/shapes/strokes.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>

namespace houghscope {
namespace {

/// Even empty surroundings are taken to have an edge in so many pixels.
constexpr double leastDensity = 0.02;
/// A curve gets a verdict down to this far below the least significance.
constexpr double nearMiss = 3;

/// A smooth texture is made of curves of one size, and their edges are not independent, as the test assumes. It shows
/// in many fits of that size that just fail, and few that are sure.
class LookAlikes {
public:
    void add(double size, double significance)
    {
        constexpr double poorWithin = 4;
        constexpr double sureBeyond = 6;
        const double margin = significance - m_usualLeast;
        if (margin > sureBeyond)
            ++m_sure.at(classOf(size));
        else if (margin < 0 && margin > -poorWithin)
            ++m_poor.at(classOf(size));
    }

    /// The poor fits of about this size for each sure one, and at least 1.
    double excess(double size) const
    {
        const auto near = [own = classOf(size)](const Counts& counts) {
            return std::accumulate(counts.begin() + own - reach, counts.begin() + own + reach + 1, 1.0);
        };
        return std::max(1.0, near(m_poor) / near(m_sure));
    }

private:
    static constexpr int reach = 2;
    static constexpr int classes = 64;
    using Counts = std::array<int, classes>;

    /// Four to an octave.
    static int classOf(double size)
    {
        return std::min(std::ilogb(std::max(size * size * size * size, 1.0)) + reach, classes - 1 - reach);
    }

    double m_usualLeast = leastSignificance({});
    Counts m_poor{};
    Counts m_sure{};
};

const EllipticArc& outlineOf(const Contender& contender)
{
    return std::get<EllipticArc>(contender.outline);
}

/// What tells outlines apart, in pixels: an arc's middle and ends, or a whole one's centre, radius and oval.
struct Landmarks {
    Point middle;
    Point first;
    Point second;
};

Landmarks landmarksOf(const EllipticArc& arc)
{
    if (arc.sweepDeg < 360)
        return {pointOn(arc, 0.5).position, pointOn(arc, 0).position, pointOn(arc, 1).position};
    return {arc.centre, {(arc.a + arc.b) / 2, 0}, (arc.a - arc.b) / 2 * unitVector(2 * arc.angleDeg)};
}

} // namespace

float widestStroke(const Params& params)
{
    // Blur pushes the sides of a thin stroke apart, and those of a wide one wobble.
    constexpr double slack = 0.5;
    const double width = params.strokeWidth.value_or(roundStrokeWidth);
    return static_cast<float>(width > 0 ? std::min<double>(width + slack, gpu::MaxCurveStroke) : 0);
}

Agreement agreementOf(const gpu::CurveEvidence& evidence, double reach, double maxTurn, double spread)
{
    const double perSample = 1 / correlationLength(spread);
    const double nearby = std::min(1.0, 2 * reach * (evidence.density + leastDensity));
    return {evidence.visible * perSample, evidence.supported * perSample, nearby * chanceOfDirection(maxTurn)};
}

CurveJudge::CurveJudge(const Result& result, double smoothing)
    : frame(result.frame.size)
    , spread(smoothing)
    , m_placeCost(searchCost(2, frame))
    , m_leastListed(std::min(leastSignificance(result.params), leastSignificance({})) - nearMiss)
{
}

std::vector<CurveJudge::Weight> CurveJudge::weigh(std::span<const Trial> trials) const
{
    constexpr double freeParameters = 3;
    LookAlikes lookAlikes;
    std::vector<Weight> alone;
    alone.reserve(trials.size());
    for (const Trial& trial : trials) {
        // There are far fewer small curves than large ones.
        const double cost = m_placeCost + freeParameters * std::log10(std::max(trial.choices, 1.0));
        alone.push_back({trial.fit, surprise(trial.agreement) - cost, cost});
        if (trial.isUsual)
            lookAlikes.add(trial.choices, alone.back().significance);
    }
    std::vector<Weight> listed;
    for (std::size_t i = 0; i < trials.size(); ++i) {
        if (alone[i].significance < m_leastListed)
            continue;
        const double more = freeParameters * std::log10(lookAlikes.excess(trials[i].choices));
        if (alone[i].significance - more >= m_leastListed)
            listed.push_back({alone[i].fit, alone[i].significance - more, alone[i].cost + more});
    }
    return listed;
}

Contender curveContender(const Shape& shape, const EllipticArc& outline, const gpu::CurveEvidence& evidence,
                         CurveJudge::Weight weight)
{
    Contender contender{{shape, weight.significance}, outline};
    contender.supported = static_cast<std::uint32_t>(evidence.firstSections) |
                          std::uint64_t{static_cast<std::uint32_t>(evidence.lastSections)} << 32U;
    contender.searchCost = weight.cost;
    contender.reach = evidence.strokeWidth / 2 + (evidence.reach + 0.5) * pixelsOf(evidence);
    return contender;
}

void dropRepeats(std::vector<Contender>& contenders, Size frame)
{
    constexpr double repeatReach = 1.5;
    const auto tieBreak = [](const Contender& one) {
        const EllipticArc& arc = outlineOf(one);
        return std::tuple(arc.centre.y, arc.centre.x, arc.a, arc.b, arc.angleDeg, arc.startDeg, arc.sweepDeg,
                          one.supported, one.reach, kindOf(one.shape).roughness(one.shape));
    };
    // Those that stand come first, whatever their significance.
    std::vector<double> keys(contenders.size());
    std::ranges::transform(contenders, keys.begin(), &Contender::significance);
    std::vector<int> order =
        descendingOrder(keys, [&](int a, int b) { return tieBreak(contenders[a]) < tieBreak(contenders[b]); });
    std::ranges::stable_partition(order, [&](int index) { return !contenders[index].rejection; });
    std::vector<Landmarks> marks(order.size());
    std::vector<Point> middles(order.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        marks[i] = landmarksOf(outlineOf(contenders[order[i]]));
        middles[i] = marks[i].middle;
    }
    const PointGrid grid(middles, frame);
    std::vector<bool> isRepeat(contenders.size());
    std::vector<Contender> distinct;
    distinct.reserve(contenders.size());
    for (std::size_t i = 0; i < contenders.size(); ++i) {
        if (isRepeat[i])
            continue;
        distinct.push_back(contenders[order[i]]);
        grid.forEachNear(middles[i], repeatReach, [&](std::size_t j) {
            if (j > i && length(middles[j] - middles[i]) + length(marks[j].first - marks[i].first) +
                                 length(marks[j].second - marks[i].second) <=
                             repeatReach)
                isRepeat[j] = true;
        });
    }
    contenders = std::move(distinct);
}

void requireAtLeast(Candidate& candidate, const Rejection& bound, double slack)
{
    if (!candidate.rejection && bound.value < bound.limit - slack)
        candidate.rejection = bound;
}

void requireAtMost(Candidate& candidate, const Rejection& bound, double slack)
{
    if (!candidate.rejection && bound.value > bound.limit + slack)
        candidate.rejection = bound;
}

} // namespace houghscope
