// The tilt is the angle at which the edges line up best in rows and columns: that at which their projections have the
// sharpest profiles (Baird, 1987). It needs no long edge, so it holds for text as for a horizon.
#include "core/derived.h"
#include "core/gauge/statistics.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace houghscope {
namespace {

constexpr double coarseStep = 0.2;
constexpr double fineStep = 0.025;
constexpr std::size_t coarseEdges = 8000;
constexpr std::size_t fineEdges = 40'000;
/// People hold a camera nearly level, so rows at this angle need twice the evidence: a roof or a road is no horizon.
constexpr double usualTilt = 12;
/// Edges count for a row or a column that they run along, within the angle of this cosine.
constexpr double minCosine = 0.9;

std::vector<EdgePoint> thinned(std::span<const EdgePoint> edges, std::size_t count)
{
    std::vector<EdgePoint> few(std::min(count, edges.size()));
    for (std::size_t i = 0; i < few.size(); ++i)
        few[i] = edges[i * edges.size() / few.size()];
    return few;
}

/// There is a profile for each of the four ways that an edge can face. Its bins are finer than `width` pixels, over
/// which it is then differenced, so that the pixels' own grid favours no angle.
double sharpnessAt(double degrees, std::span<const EdgePoint> edges, double diagonal, double width)
{
    constexpr int binsAWidth = 3;
    const double perPixel = binsAWidth / width;
    const auto middle = static_cast<std::size_t>(diagonal * perPixel) + 2;
    std::vector<double> profiles(8 * middle);
    const Point right = unitVector(degrees);
    for (const EdgePoint& edge : edges) {
        const double across = dot(edge.normal, right);
        const double down = cross(right, edge.normal);
        const bool isRow = std::abs(down) > std::abs(across);
        const double facing = isRow ? down : across;
        const double place = perPixel * std::clamp(isRow ? cross(right, edge.position) : dot(right, edge.position),
                                                   -diagonal, diagonal) +
                             static_cast<double>(middle);
        const auto bin = static_cast<std::size_t>(place);
        const double weight = std::abs(facing) >= minCosine ? std::sqrt(edge.height + 1) : 0;
        const std::size_t first = 2 * middle * ((isRow ? 2 : 0) + (facing > 0 ? 1 : 0));
        profiles[first + bin] += weight * (static_cast<double>(bin) + 1 - place);
        profiles[first + bin + 1] += weight * (place - static_cast<double>(bin));
    }
    std::partial_sum(profiles.begin(), profiles.end(), profiles.begin());
    double sharpness = 0;
    for (std::size_t i = binsAWidth; i + binsAWidth < profiles.size(); ++i) {
        const double step = profiles[i + binsAWidth] - 2 * profiles[i] + profiles[i - binsAWidth];
        sharpness += step * step;
    }
    return sharpness;
}

} // namespace

std::optional<double> tiltOf(std::span<const EdgePoint> edges, Size frame)
{
    if (edges.empty())
        return std::nullopt;
    const double diagonal = std::hypot(frame.width, frame.height);
    // Half a step must not smear a line across the picture by more than this.
    const double coarseWidth = std::max(2.0, diagonal * toRadians(coarseStep) / 2);
    const std::vector<EdgePoint> few = thinned(edges, coarseEdges);
    std::vector<double> coarse(std::lround(90 / coarseStep));
    for (int i = 0; i < std::ssize(coarse); ++i)
        coarse[i] = sharpnessAt(i * coarseStep, few, diagonal, coarseWidth);
    const double usual = medianOf(coarse);
    for (int i = 0; i < std::ssize(coarse); ++i)
        coarse[i] = (coarse[i] - usual) / (1 + std::pow(std::remainder(i * coarseStep, 90) / usualTilt, 2));

    const std::vector<EdgePoint> many = thinned(edges, fineEdges);
    const auto fine = [&](double degrees) {
        return sharpnessAt(degrees, many, diagonal, std::max(2.0, coarseWidth / 2));
    };
    const double middle = coarseStep * static_cast<double>(std::ranges::max_element(coarse) - coarse.begin());
    double best = middle;
    double sharpest = 0;
    const auto steps = static_cast<int>(std::lround(2 * coarseStep / fineStep));
    for (int step = -steps; step <= steps; ++step) {
        if (const double sharpness = fine(middle + step * fineStep); sharpness > sharpest) {
            sharpest = sharpness;
            best = middle + step * fineStep;
        }
    }
    const double before = fine(best - fineStep);
    const double after = fine(best + fineStep);
    const double bend = 2 * sharpest - before - after;
    return std::remainder(best + (bend > 0 ? fineStep * std::clamp((after - before) / (2 * bend), -1.0, 1.0) : 0), 90);
}

} // namespace houghscope
