#include "core/shapes/line/selection.h"

#include "core/evidence/ranking.h"
#include "core/evidence/significance.h"
#include "core/evidence/strokes.h"
#include "core/geometry.h"
#include "core/shapes/line/stroke_sides.h"
#include "kernels/common/tolerances.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <memory_resource>
#include <numbers>
#include <numeric>
#include <span>
#include <tuple>
#include <unordered_set>
#include <utility>

namespace houghscope {
namespace {

struct JudgedFit {
    const gpu::LineFit* fit;
    double minusLogTail;
};

double minusLogTailOf(const gpu::LineFit& fit, const LineMerging& merging)
{
    const double samples = fit.support / merging.correlation;
    // A run of edge is a sample's worth however short it is, as a dot's is.
    const double perHit = std::max(1.0, fit.runs / (samples * fit.filled));
    const double filled = perHit * fit.filled;
    // An interval that is broken, or changes its polarity, may be just where the hits of a texture happen to crowd.
    const double steady = fit.agreeing > 0 ? fit.agreeing : 1;
    // Edges that run beside more than a minority of it are lines themselves, as on a stave.
    const double beside = std::min(perHit * fit.filledBeside / (filled * steady * steady), double{MINORITY});
    // However calm the surroundings, the next sample there might have been a hit.
    const double chance = (beside * fit.support + perHit) / (fit.support + 2 * perHit);
    // Each end of each interval could have lain anywhere along the line.
    const double places = double{gpu::LineSections} * std::abs(fit.spacing) / merging.correlation;
    return minusLogTail({samples, samples * filled, chance}) -
           2 * fit.intervals * std::numbers::log10e * std::log(std::max(1.0, places));
}

/// Most peaks lie on the wings of a stronger one, and their fits end on the same edge. `fits` are strongest first.
void suppressDuplicates(std::vector<JudgedFit>& fits)
{
    // Half a pixel and a milliradian; repeats that straddle a step are merged later, more slowly.
    const auto key = [](const gpu::LineFit& fit) {
        const auto steps = [](float value, float perUnit) {
            return static_cast<std::uint64_t>(static_cast<std::int64_t>(value * perUnit + std::copysign(0.5F, value)));
        };
        return (steps(fit.rho, 2) << 32U) + (steps(fit.normalX, 1000) << 16U) + steps(fit.normalY, 1000);
    };
    std::pmr::monotonic_buffer_resource memory;
    std::pmr::unordered_set<std::uint64_t> seen(fits.size(), &memory);
    std::erase_if(fits, [&](const JudgedFit& judged) { return !seen.insert(key(*judged.fit)).second; });
}

/// From the first section with support to the last.
Segment extentOf(const FittedLine& fitted)
{
    const Point along = perpendicular(fitted.normal);
    double from = std::numeric_limits<double>::infinity();
    double to = -from;
    fitted.forEachSection([&](Point middle, double) {
        from = std::min(from, dot(middle, along) - std::abs(fitted.spacing) / 2);
        to = std::max(to, dot(middle, along) + std::abs(fitted.spacing) / 2);
    });
    // The fit knows its own ends more finely than the sections do.
    for (const Point end : {fitted.ends.from, fitted.ends.to}) {
        const double at = dot(end, along);
        double& nearer = at - from < to - at ? from : to;
        nearer = std::abs(at - nearer) <= std::abs(fitted.spacing) ? at : nearer;
    }
    const Point foot = fitted.rho * fitted.normal;
    return {foot + from * along, foot + to * along};
}

Line lineOf(const FittedLine& fitted)
{
    const double sign = fitted.normal.y < 0 || (fitted.normal.y == 0 && fitted.normal.x < 0) ? -1 : 1;
    const double theta = toDegrees(std::atan2(std::abs(fitted.normal.y), sign * fitted.normal.x));
    const int votes = static_cast<int>(std::lround(fitted.support));
    // A vertical line is at 0 degrees, not a rounding error short of 180.
    return theta > 180 - 1e-3 ? Line{-sign * fitted.rho, 0, votes} : Line{sign * fitted.rho, theta, votes};
}

Proposal proposalOf(const FittedLine& fitted, double cost)
{
    const Segment ends = extentOf(fitted);
    Proposal proposal{{lineOf(fitted), fitted.evidence * fitted.support - cost, ends}, ends, 0, cost, WIDE_TOLERANCE};
    const double first = fitted.placeOf(ends.from);
    const double step = (fitted.placeOf(ends.to) - first) / 64;
    for (int i = 0; i < 64; ++i) {
        const int section = FittedLine::sectionAt(first + (i + 0.5) * step);
        proposal.supported |= static_cast<std::uint64_t>(fitted.sections[section] > 0) << i;
    }
    // Sparse support can fall between those points, but its ends never do.
    proposal.supported |= std::uint64_t{1} | std::uint64_t{1} << 63U;
    return proposal;
}

/// Clears the fit's sections that lie within `distance` of a line, and returns their support.
double clearNear(FittedLine& fitted, const FittedLine& line, double distance)
{
    const double start = line.distanceTo(fitted.at(0));
    const double step = fitted.spacing * cross(fitted.normal, line.normal);
    // The distance changes steadily, so the sections within reach are one run.
    const double perStep = 1 / (std::abs(step) < 1e-9 ? 1e-9 : step);
    const auto [enters, leaves] = std::minmax({(-distance - start) * perStep, (distance - start) * perStep});
    const auto clamped = [&](double section) {
        return fitted.sections.begin() + static_cast<int>(std::clamp(section, 0.0, double{gpu::LineSections}));
    };
    const std::span run(clamped(std::ceil(enters)), clamped(std::floor(leaves) + 1));
    const double support = std::accumulate(run.begin(), run.end(), 0);
    std::ranges::fill(run, 0);
    return support;
}

/// What is left of a fit beside stronger `lines`. Nothing if they explain half of it, for then it is those again.
std::optional<FittedLine> unexplained(FittedLine fitted, std::span<const FittedLine> lines, double distance)
{
    const double half = fitted.support / 2;
    for (const FittedLine& line : lines) {
        if (std::abs(cross(line.normal, fitted.normal)) <= CLOSE_TURN)
            fitted.support -= clearNear(fitted, line, distance);
        if (fitted.support <= half)
            return std::nullopt;
    }
    return fitted;
}

} // namespace

int automaticLineVotes(Size size)
{
    // What is shorter than this share of the diagonal, or than so many pixels, is a detail. The verifier and the test
    // of chance judge the rest.
    constexpr double minShare = 0.1;
    constexpr double minLength = 40;
    return static_cast<int>(std::max(minLength, minShare * std::hypot(size.width, size.height)));
}

double automaticLineDistance(Size size)
{
    // Edges grow wider with the picture: by a pixel for so many of its diagonal.
    constexpr double diagonalPixels = 400;
    return std::max(2.0 * WIDE_TOLERANCE, std::round(std::hypot(size.width, size.height) / diagonalPixels));
}

std::vector<Proposal> mergeLines(std::span<const gpu::LineFit> fits, const LineMerging& merging)
{
    std::vector<JudgedFit> judged;
    std::vector<double> hits;
    for (const gpu::LineFit& fit : fits) {
        if (const double minusLogTail = minusLogTailOf(fit, merging); minusLogTail > 0) {
            judged.push_back({&fit, minusLogTail});
            hits.push_back(fit.support * fit.filled);
        }
    }
    const std::vector<int> order = descendingOrder(hits, [&](int i, int j) {
        const gpu::LineFit& a = *judged[i].fit;
        const gpu::LineFit& b = *judged[j].fit;
        const auto first = std::tie(judged[j].minusLogTail, a.rho, a.normalX, a.normalY, a.agreeing, a.from, a.to);
        const auto second = std::tie(judged[i].minusLogTail, b.rho, b.normalX, b.normalY, b.agreeing, b.from, b.to);
        return first != second ? first < second : std::ranges::lexicographical_compare(a.sections, b.sections);
    });
    std::vector<JudgedFit> ranked(order.size());
    std::ranges::transform(order, ranked.begin(), [&](int index) { return judged[index]; });
    suppressDuplicates(ranked);

    std::vector<FittedLine> edges;
    edges.reserve(ranked.size());
    for (const auto& [fit, minusLogTail] : ranked)
        edges.emplace_back(*fit, minusLogTail);
    const StrokeSides sides(edges, merging.strokeWidth);

    // Fits closer than a pixel are the same edge, whatever the parameter says.
    const double distance = std::max(merging.distance, 1.0);
    std::vector<FittedLine> distinct;
    std::vector<double> votes;
    for (const FittedLine& edge : edges) {
        if (const auto rest = unexplained(sides.centred(edge), distinct, distance)) {
            distinct.push_back(*rest);
            votes.push_back(std::round(rest->support));
        }
    }

    std::vector<Proposal> lines;
    lines.reserve(distinct.size());
    const double cost = searchCost(2, merging.frame);
    for (const int index : descendingOrder(votes))
        lines.push_back(proposalOf(distinct[index], cost));
    return lines;
}

} // namespace houghscope
