#include "core/gauge/outline_fit.h"

#include "core/curve.h"
#include "core/gauge/statistics.h"
#include "core/geometry.h"
#include "core/geometry/least_squares.h"

#include <numeric>

namespace houghscope {
namespace {

using Vector = LeastSquares::Vector;

/// An outlier is this many standard deviations off, and at least this many pixels.
constexpr double outlierSigmas = 4;
constexpr double minOutlierDistance = 0.1;
constexpr int maxRejectionRounds = 4;

/// A segment's ends move sideways. An arc's centre moves and it grows; an ellipse also stretches along two diagonals.
std::size_t unknownsOf(const Curve& curve)
{
    const auto* arc = std::get_if<EllipticArc>(&curve);
    if (arc == nullptr)
        return 2;
    return arc->a == arc->b ? 3 : 5;
}

/// How far each unknown moves a point of the outline along its normal.
Vector sensitivity(const Curve& curve, double share)
{
    const auto* arc = std::get_if<EllipticArc>(&curve);
    if (arc == nullptr)
        return {1 - share, share};
    const CurvePoint at = pointOn(curve, share);
    const Point n = at.normal;
    const Point p = 1 / arc->a * (at.position - arc->centre);
    return {n.x, n.y, dot(n, p), n.x * p.x - n.y * p.y, n.x * p.y + n.y * p.x};
}

Curve stepped(const Curve& curve, const Vector& by)
{
    if (const auto* segment = std::get_if<Segment>(&curve)) {
        const Point normal = pointOn(curve, 0).normal;
        return Segment{segment->from + by[0] * normal, segment->to + by[1] * normal};
    }
    EllipticArc arc = std::get<EllipticArc>(curve);
    const Point centre = arc.centre + Point{by[0], by[1]};
    if (arc.a == arc.b) {
        arc.a = arc.b = arc.a + by[2];
    } else {
        const double unit = 1 / arc.a;
        arc = mappedAboutCentre(
            arc, {{1 + unit * (by[2] + by[3]), unit * by[4], 0, unit * by[4], 1 + unit * (by[2] - by[3]), 0, 0, 0, 1}});
    }
    arc.centre = centre;
    return arc;
}

double dotOf(const Vector& one, const Vector& other)
{
    return std::inner_product(one.begin(), one.end(), other.begin(), 0.0);
}

Vector scaled(Vector values, double factor)
{
    for (double& value : values)
        value *= factor;
    return values;
}

struct Observation {
    Vector row;
    double offset = 0;

    double residual(const Vector& values) const { return offset - dotOf(row, values); }
};

std::vector<Observation> observationsOf(const Curve& outline, std::span<const OutlineSample> samples)
{
    std::vector<Observation> observations;
    for (const auto& [share, offset] : samples) {
        if (offset)
            observations.push_back({sensitivity(outline, share), *offset});
    }
    return observations;
}

std::optional<LeastSquares::Solution> solve(const std::vector<Observation>& observations, std::size_t unknowns)
{
    constexpr std::size_t minSpare = 3;
    LeastSquares problem(unknowns);
    for (const Observation& one : observations)
        problem.add(one.row, one.offset);
    return observations.size() >= unknowns + minSpare ? problem.solve() : std::nullopt;
}

double varianceOf(const std::vector<Observation>& observations, const Vector& values, std::size_t unknowns)
{
    double squares = 0;
    for (const Observation& one : observations)
        squares += one.residual(values) * one.residual(values);
    return squares / static_cast<double>(observations.size() - unknowns);
}

/// False if there were none.
bool dropOutliers(std::vector<Observation>& observations, const Vector& values, double pixelSize)
{
    std::vector<double> residuals(observations.size());
    std::ranges::transform(observations, residuals.begin(), [&](auto& one) { return one.residual(values); });
    const double limit = std::max(outlierSigmas * robustSigmaOf(std::move(residuals)), minOutlierDistance * pixelSize);
    return std::erase_if(observations, [&](auto& one) { return std::abs(one.residual(values)) > limit; }) > 0;
}

} // namespace

std::optional<OutlineFit> fitOutline(const Curve& outline, std::vector<OutlineSample> samples, double pixelSize)
{
    std::vector<Observation> inliers = observationsOf(outline, samples);
    if (3 * inliers.size() < samples.size())
        return std::nullopt;
    const std::size_t unknowns = unknownsOf(outline);
    auto solution = solve(inliers, unknowns);
    for (int round = 0; round < maxRejectionRounds && solution && dropOutliers(inliers, solution->values, pixelSize);
         ++round)
        solution = solve(inliers, unknowns);
    if (!solution)
        return std::nullopt;

    const Vector& values = solution->values;
    const double sigma = std::sqrt(varianceOf(inliers, values, unknowns));
    OutlineFit fit{stepped(outline, values), {}, std::move(samples)};
    for (const Vector& error : solution->errors)
        fit.variations.push_back(stepped(fit.outline, scaled(error, OutlineFit::errorStep * sigma)));
    for (auto& [share, offset] : fit.samples) {
        if (offset)
            *offset -= dotOf(sensitivity(outline, share), values);
    }
    return fit;
}

Curve displacedBy(const Curve& outline, std::span<const OutlineSample> offsets)
{
    // Noise alone explains one variance for each unknown on average, and seldom three.
    constexpr double chanceFactor = 3;
    const std::vector<Observation> observations = observationsOf(outline, offsets);
    const std::size_t unknowns = unknownsOf(outline);
    const auto solution = solve(observations, unknowns);
    if (!solution)
        return outline;
    double explained = 0;
    for (const Observation& one : observations)
        explained += dotOf(one.row, solution->values) * dotOf(one.row, solution->values);
    const double chance =
        chanceFactor * static_cast<double>(unknowns) * varianceOf(observations, solution->values, unknowns);
    const double share = explained > chance ? std::sqrt(1 - chance / explained) : 0;
    return stepped(outline, scaled(solution->values, share * OutlineFit::errorStep));
}

} // namespace houghscope
