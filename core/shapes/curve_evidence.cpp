#include "core/shapes/curve_evidence.h"

#include "core/geometry/angles.h"
#include "core/geometry/point_grid.h"
#include "core/shapes/strokes.h"

#include <algorithm>
#include <tuple>

namespace houghscope {
namespace {

/// Even empty surroundings are taken to have an edge in so many pixels.
constexpr double leastDensity = 0.02;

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

Contender curveContender(const Shape& shape, const EllipticArc& outline, const gpu::CurveEvidence& evidence,
                         const Agreement& agreement, double choices, Size frame)
{
    // There are far fewer small curves than large ones.
    const double cost = searchCost(2, frame) + 3 * std::log10(std::max(choices, 1.0));
    Contender contender{{shape, surprise(agreement) - cost}, outline};
    contender.supported = static_cast<std::uint32_t>(evidence.firstSections) |
                          std::uint64_t{static_cast<std::uint32_t>(evidence.lastSections)} << 32U;
    contender.searchCost = cost;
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
    // Contenders are large, so their keys are sorted apart from them.
    struct Entry {
        std::pair<bool, double> key;
        const Contender* contender;
    };
    std::vector<Entry> order;
    order.reserve(contenders.size());
    for (const Contender& one : contenders)
        order.push_back({{one.rejection.has_value(), -one.significance}, &one});
    std::ranges::sort(order, [&](const Entry& a, const Entry& b) {
        return a.key != b.key ? a.key < b.key : tieBreak(*a.contender) < tieBreak(*b.contender);
    });
    std::vector<Landmarks> marks(order.size());
    std::vector<Point> middles(order.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        marks[i] = landmarksOf(outlineOf(*order[i].contender));
        middles[i] = marks[i].middle;
    }
    const PointGrid grid(middles, frame);
    std::vector<bool> isRepeat(contenders.size());
    std::vector<Contender> distinct;
    distinct.reserve(contenders.size());
    for (std::size_t i = 0; i < contenders.size(); ++i) {
        if (isRepeat[i])
            continue;
        distinct.push_back(*order[i].contender);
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
