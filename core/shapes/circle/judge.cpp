#include "core/shapes/circle/judge.h"

#include "core/shapes/circle/rivals.h"
#include "core/shapes/circle/stroke.h"
#include "core/shapes/ranking.h"
#include "core/shapes/significance.h"
#include "kernels/common/shared.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numbers>
#include <tuple>

namespace houghscope {
namespace {

// The edges' own precision: a twentieth of a pixel, and the step of a stored normal.
constexpr double leastScatter = 0.05;
constexpr double leastTurn = 1.0 / double{gpu::NormalScale};
// The density of edges that is assumed even in clean surroundings, per pixel.
constexpr double leastClutter = 0.045;
// How much of an oval's deviation from its mean circle counts as scatter.
constexpr double ovalShare = 0.33;
// A circle explains the edges within so many residuals.
constexpr double reachPerResidual = 6;
// The widest window in which a fit takes edges, in pixels.
constexpr double leastReach = 1.5;
// As a share of the radius: however oval a circle is, rings farther off are its neighbours.
constexpr double mostReach = 0.15;

/// As in LSD, the test is as precise as the shape is: chance must put an edge into a window of places and directions
/// as narrow as the one that the fit's own edges fill. `oval` is a share of the radius. What lies outside the picture
/// counts neither way.
Agreement agreementOf(const gpu::Evidence& evidence, double oval, double visible, double correlation)
{
    // A Gaussian of sigma 1 is as uncertain as a uniform window of the root of this width.
    constexpr double windowSquared = 2 * std::numbers::pi * std::numbers::e;
    const auto squared = [](double value) { return value * value; };
    const double places = squared(evidence.scatter) + squared(leastScatter) + squared(oval * evidence.radius);
    const double directions = squared(evidence.turn) + squared(leastTurn);
    const double chance =
        (evidence.clutter + leastClutter) * windowSquared * std::sqrt(places * directions) / std::numbers::pi;
    // Noise makes up to a third of any outline seem straight; only a polygon's is straight nearly everywhere.
    const double bent = 1 - squared(squared(evidence.straight)) * evidence.straight;
    const double samples = 2 * std::numbers::pi * evidence.radius / correlation;
    return {samples * visible, samples * evidence.covered * bent, std::min(chance, 0.9)};
}

double visibleShare(const gpu::CircleFit& fit, Size frame)
{
    const double x = fit.outline.x;
    const double y = fit.outline.y;
    // Each border cuts off an arc about its own direction, and those of neighbouring borders may overlap.
    const std::array<double, 4> room{frame.width - 1.0 - x, frame.height - 1.0 - y, x, y};
    if (std::ranges::min(room) >= fit.outline.radius)
        return 1;
    std::array<double, 4> cut{};
    std::ranges::transform(room, cut.begin(),
                           [&](double space) { return std::acos(std::clamp(space / fit.outline.radius, -1.0, 1.0)); });
    double visible = 0;
    for (std::size_t i = 0; i < cut.size(); ++i)
        visible += std::max(std::numbers::pi / 2 - cut.at(i) - cut.at((i + 1) % cut.size()), 0.0);
    return std::max<double>(visible / (2 * std::numbers::pi), fit.evidence.covered);
}

double surpriseOf(const gpu::CircleFit& fit, Size frame, double correlation)
{
    const double oval = ovalShare * length({fit.outline.ovalX, fit.outline.ovalY}) / fit.outline.radius;
    const double visible = visibleShare(fit, frame);
    // A rough outline shows best on a coarse level, and a thin or exact one at full size.
    const double coarse = surprise(agreementOf(fit.evidence, oval, visible, correlation));
    return fit.finest.radius == fit.evidence.radius
               ? coarse
               : (coarse + surprise(agreementOf(fit.finest, oval, visible, correlation))) / 2;
}

auto bitsOf(const gpu::CircleFit& fit)
{
    return std::bit_cast<std::array<std::uint32_t, sizeof fit / sizeof(float)>>(fit);
}

/// Several seeds often end on the same fit, of which the most surprising is kept. The device lists fits in any order.
std::vector<int> distinctFits(std::span<const gpu::CircleFit> fits, std::span<const double> surprises)
{
    const auto place = [&](int index) {
        const auto steps = [](float value) { return static_cast<int>(4 * value); };
        const gpu::Outline& outline = fits[index].outline;
        return std::tuple(steps(outline.y), steps(outline.x), steps(outline.radius), fits[index].polarity);
    };
    std::vector<double> readingOrder(fits.size());
    for (int i = 0; i < std::ssize(fits); ++i)
        readingOrder[i] = -(4.0 * maxFrameSide * std::get<0>(place(i)) + std::get<1>(place(i)));
    std::vector<int> order = descendingOrder(readingOrder, [&](int i, int j) {
        if (const auto apart = place(i) <=> place(j); apart != 0)
            return apart < 0;
        return surprises[i] != surprises[j] ? surprises[i] > surprises[j] : bitsOf(fits[i]) < bitsOf(fits[j]);
    });
    order.erase(std::ranges::unique(order, {}, place).begin(), order.end());
    return order;
}

} // namespace

std::vector<Contender> judgeCircles(std::span<const gpu::CircleFit> fits, const Params& resolved, Size frame,
                                    double spread, const CircleWeights& weights)
{
    const double correlation = correlationLength(spread);
    std::vector<double> ofAll(fits.size());
    std::ranges::transform(fits, ofAll.begin(),
                           [&](const gpu::CircleFit& fit) { return surpriseOf(fit, frame, correlation); });
    std::vector<const gpu::CircleFit*> distinct;
    std::vector<double> surprises;
    distinct.reserve(fits.size());
    surprises.reserve(fits.size());
    for (const int index : distinctFits(fits, ofAll)) {
        distinct.push_back(&fits[index]);
        surprises.push_back(ofAll[index]);
    }
    const StrokeFinder strokes(distinct, frame, resolved.strokeWidth.value_or(kindOf(Circle()).strokeWidth));
    const double smallest = resolved.circleSpace.radiusMin.value_or(1);
    const double largest = resolved.circleSpace.radiusMax.value_or(smallest);
    const Rivals rivals(distinct, surprises, frame, std::log2(largest / smallest));
    const double clutter = resolved.circles.clutter;
    const double leastCost = weights.cost * std::pow(rivals.patches(), weights.patchPower * clutter);
    const double leastScore = resolved.circles.score.value_or(0);

    const auto power = [](double base, double exponent) {
        return std::pow(static_cast<float>(base), static_cast<float>(exponent));
    };
    std::vector<double> classCosts(Rivals::classCount);
    std::vector<double> significances(distinct.size());
    std::ranges::transform(distinct, surprises, significances.begin(), [&](const gpu::CircleFit* fit, double own) {
        double& cost = classCosts[Rivals::classOf(*fit)];
        if (cost == 0)
            cost = leastCost * power(rivals.octaves(*fit), weights.octavePower) *
                   power(rivals.excess(*fit), weights.excessPower * clutter);
        return own - cost;
    });

    std::vector<Contender> contenders;
    contenders.reserve(distinct.size());
    for (const int i : descendingOrder(significances)) {
        const gpu::CircleFit* fit = distinct[i];
        const gpu::Outline& outline = fit->outline;
        const double shift = strokes.shiftToMiddle(*fit);
        const Circle circle{
            {outline.x, outline.y}, outline.radius + shift, fit->evidence.covered, fit->residual, fit->radiusError};
        Contender& contender = contenders.emplace_back(Candidate{circle, significances[i]});
        contender.outline = EllipticArc{circle.centre, circle.radius};
        contender.supported = std::uint64_t{fit->evidence.supportedHigh} << 32U | fit->evidence.supportedLow;
        contender.searchCost = surprises[i] - significances[i];
        contender.reach =
            leastReach + std::abs(shift) + std::min(reachPerResidual * circle.residual, mostReach * circle.radius);
        if (circle.radius < smallest - radiusSlack)
            contender.rejection = {"radius-min", "radius", circle.radius, smallest};
        else if (circle.radius > largest + radiusSlack)
            contender.rejection = {"radius-max", "radius", circle.radius, largest};
        else if (circle.score < leastScore)
            contender.rejection = {"circle-score", "score", circle.score, leastScore};
    }
    return contenders;
}

} // namespace houghscope
