#include "core/calibration.h"
#include "core/error.h"
#include "core/example.h"
#include "core/geometry/least_squares.h"

#include <algorithm>
#include <numeric>

namespace houghscope {
namespace {

using Vector = LeastSquares::Vector;

constexpr int probeCount = 60;
/// A shape that the detector missed is seldom a perfect one.
constexpr double inlierDistance = 2;

/// A line across the outline, with the edges that it meets.
struct Probe {
    Vector slopes{};             ///< How far the outline moves along it for a unit of each geometry field.
    std::vector<double> offsets; ///< Never empty.

    double offsetAfter(const Vector& step) const
    {
        return std::inner_product(slopes.begin(), slopes.end(), step.begin(), 0.0);
    }
};

Shape stepped(const Shape& shape, const Vector& step)
{
    const Kind& kind = kindOf(shape);
    std::vector<double> values(kind.geometry.size());
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = kind.geometry[i].read(shape) + step.at(i);
    return kind.make(values);
}

Curve curveOf(const Shape& shape)
{
    return outlineOf({kindOf(shape), shape});
}

std::vector<Probe> probesOf(const Shape& shape, std::span<const EdgePoint> edges, double tolerance)
{
    constexpr double nudge = 1e-5;
    constexpr double halfWidth = 0.75; // Edge pixels are at most a diagonal apart.
    constexpr double maxTurn = 0.5;
    const Curve outline = curveOf(shape);
    std::vector<Curve> nudged(kindOf(shape).geometry.size());
    for (std::size_t field = 0; field < nudged.size(); ++field) {
        Vector step{};
        step.at(field) = nudge;
        nudged[field] = curveOf(stepped(shape, step));
    }

    std::vector<Probe> probes;
    for (int i = 0; i < probeCount; ++i) {
        const double share = (i + 0.5) / probeCount;
        const auto [position, normal] = pointOn(outline, share);
        Probe probe;
        for (std::size_t field = 0; field < nudged.size(); ++field)
            probe.slopes.at(field) = dot(pointOn(nudged[field], share).position - position, normal) / nudge;
        for (const EdgePoint& edge : edges) {
            const Point apart = edge.position - position;
            if (std::abs(cross(apart, normal)) <= halfWidth && std::abs(dot(apart, normal)) <= tolerance &&
                std::abs(cross(edge.normal, normal)) <= maxTurn)
                probe.offsets.push_back(dot(apart, normal));
        }
        if (!probe.offsets.empty())
            probes.push_back(std::move(probe));
    }
    return probes;
}

/// What edges cannot tell, such as where a segment ends, stays as it was drawn.
Vector bestStep(std::span<const Probe> probes, std::size_t fieldCount)
{
    constexpr double damping = 0.05;
    LeastSquares problem(fieldCount);
    for (std::size_t field = 0; field < fieldCount; ++field) {
        Vector row{};
        row.at(field) = damping;
        problem.add(row, 0);
    }
    for (const Probe& probe : probes)
        problem.add(probe.slopes, std::midpoint(std::ranges::min(probe.offsets), std::ranges::max(probe.offsets)));
    return problem.solve().value_or(LeastSquares::Solution()).values;
}

/// RANSAC: the edges of the best supported outline, and of equally good ones the nearest.
std::vector<Probe> consensus(const std::vector<Probe>& probes, std::size_t fieldCount, double tolerance)
{
    constexpr int trials = 200;
    std::uint32_t state = 1;
    const auto pick = [&state](const auto& items) {
        state = state * 1'664'525U + 1'013'904'223U;
        return items[(state >> 16U) % items.size()];
    };
    std::vector<Probe> best;
    double bestScore = 0;
    for (int trial = 0; trial < trials && !probes.empty(); ++trial) {
        std::vector<Probe> sample(fieldCount);
        for (Probe& probe : sample) {
            probe = pick(probes);
            probe.offsets = {pick(probe.offsets)};
        }
        const Vector step = bestStep(sample, fieldCount);
        std::vector<Probe> inliers;
        double score = 0;
        for (const Probe& probe : probes) {
            const auto miss = [expected = probe.offsetAfter(step)](double one) { return std::abs(one - expected); };
            if (const double offset = std::ranges::min(probe.offsets, {}, miss); miss(offset) <= inlierDistance) {
                inliers.push_back({probe.slopes, {offset}});
                score += 1 - std::abs(offset) / (2 * tolerance);
            }
        }
        if (score > bestScore) {
            bestScore = score;
            best = std::move(inliers);
        }
    }
    return best;
}

} // namespace

std::optional<Example> fittedToEdges(const Example& drawing, std::span<const EdgePoint> edges, const Result& result)
{
    // A circle round a template follows no edge.
    if (drawing.kind == &kindOf(Match()))
        return drawing;
    // Kinds are judged in the plane, if there is one.
    const Homography toSearched = showingWarp(result.resolved, result.frame.size).fromPicture;
    const Kind& kind = kindOf(drawing.drawn);
    Shape shape = kind.mapped(drawing.drawn, toSearched);
    const double tolerance = 2 * toleranceOf({*drawing.kind, shape});
    std::vector<EdgePoint> nearby;
    for (const EdgePoint& edge : edges) {
        if (distance(shape, toSearched(edge.position)) <= 2 * tolerance)
            nearby.push_back(projected(edge, toSearched));
    }

    // The first rounds choose among the edges. The last reach across a stroke, and settle on its middle.
    const double band = std::max(inlierDistance, result.params.strokeWidth.value_or(kind.strokeWidth) / 2 + 0.5);
    const std::size_t fieldCount = kind.geometry.size();
    try {
        for (const bool chooses : {true, true, false, false}) {
            const std::vector<Probe> probes = chooses
                                                  ? consensus(probesOf(shape, nearby, tolerance), fieldCount, tolerance)
                                                  : probesOf(shape, nearby, band);
            if (3 * std::ssize(probes) < probeCount)
                return std::nullopt;
            shape = stepped(shape, bestStep(probes, fieldCount));
        }
    } catch (const ParamError&) {
        return std::nullopt; // The edges have drawn it into no shape at all.
    }
    return Example(*drawing.kind, kind.mapped(shape, toSearched.inverse()));
}

} // namespace houghscope
