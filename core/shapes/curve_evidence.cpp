#include "core/shapes/curve_evidence.h"

#include "core/geometry/angles.h"
#include "core/geometry/point_grid.h"
#include "core/shapes/ranking.h"
#include "core/shapes/strokes.h"

#include <algorithm>
#include <tuple>

namespace houghscope {
namespace {

/// Even empty surroundings are taken to have an edge in so many pixels.
constexpr double leastDensity = 0.02;
/// A curve gets a verdict down to this far below the least significance.
constexpr double nearMiss = 3;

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

std::optional<CurveJudge::Weight> CurveJudge::weigh(const Agreement& agreement, double choices) const
{
    // There are far fewer small curves than large ones.
    const double cost = m_placeCost + 3 * std::log10(std::max(choices, 1.0));
    const double significance = surprise(agreement) - cost;
    return significance < m_leastListed ? std::nullopt : std::optional(Weight{significance, cost});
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
