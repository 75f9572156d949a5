// The plumb-line method (Devernay and Faugeras, "Straight lines have to be straight", 2001).
#include "core/calibration/lens_estimate.h"

#include "core/calibration/edge_chains.h"
#include "core/geometry/least_squares.h"
#include "core/geometry/line_moments.h"

#include <algorithm>
#include <limits>

namespace houghscope {
namespace {

/// k1, what k2 adds to k1 squared, and the centre's offset, all with half the diagonal as the focal length. With
/// k2 = k1^2, which real lenses are near, the model never folds.
using Unknowns = LeastSquares::Vector;
constexpr std::size_t unknownCount = 4;
/// How far each is from zero in ordinary lenses. A picture with few edges then moves k1 alone.
constexpr Unknowns priorSigmas{1, 0.02, 0.04, 0.04};

/// How far a straight edge's pieces stray from it, in pixels.
constexpr double pieceSigma = 0.25;
constexpr std::size_t fewestChains = 3;
constexpr std::size_t maxChains = 200;
/// With k1 less certain than this, the corners could be 1% of the diagonal off.
constexpr double largestError = 0.02;

Lens lensOf(const Unknowns& unknowns, Size frame)
{
    const double focal = std::round(std::hypot(frame.width, frame.height) / 2);
    return {frame,
            {focal, focal},
            {(frame.width - 1) / 2.0 + focal * unknowns[2], (frame.height - 1) / 2.0 + focal * unknowns[3]},
            {unknowns[0], unknowns[0] * unknowns[0] + unknowns[1]}};
}

/// The points' distances from the line through them once corrected. They are measured in the picture as it was seen,
/// or a lens that shrinks everything would look best.
std::vector<double> strays(const PointChain& chain, const Lens& lens)
{
    std::vector<Point> points(chain.size());
    std::ranges::transform(chain, points.begin(), [&](Point point) { return lens.corrected(point); });
    LineMoments moments;
    for (const Point& point : points)
        moments.add(point, point, 1);
    const Point centre = moments.centre();
    const Point normal = perpendicular(moments.direction(chain.back() - chain.front()));
    std::vector<double> distances(chain.size());
    for (std::size_t i = 0; i < chain.size(); ++i)
        distances[i] = dot(chain[i] - lens.distorted(points[i] - dot(points[i] - centre, normal) * normal), normal);
    return distances;
}

/// In units of pieceSigma squared.
double meanSquare(const std::vector<double>& distances)
{
    double sum = 0;
    for (const double distance : distances)
        sum += distance * distance;
    return sum / static_cast<double>(distances.size()) / (pieceSigma * pieceSigma);
}

/// By Geman and McClure's loss, under which an edge that is really curved has no say.
double scanForK1(const std::vector<PointChain>& chains, Size frame)
{
    constexpr double step = 0.01;
    double best = 0;
    double minLoss = std::numeric_limits<double>::infinity();
    for (int i = -50; i <= 25; ++i) {
        const Lens lens = lensOf({i * step}, frame);
        double loss = 0;
        for (const PointChain& chain : chains) {
            const double misfit = meanSquare(strays(chain, lens));
            loss += static_cast<double>(chain.size()) * misfit / (2 + misfit);
        }
        if (loss < minLoss) {
            minLoss = loss;
            best = i * step;
        }
    }
    return best;
}

struct Step {
    std::optional<LeastSquares::Solution> change;
    std::size_t straightChains = 0;
};

/// One step of Gauss-Newton, with that loss as weights.
Step refine(const std::vector<PointChain>& chains, const Unknowns& unknowns, Size frame)
{
    constexpr double nudge = 1e-4;
    LeastSquares problem(unknownCount);
    for (std::size_t k = 0; k < unknownCount; ++k) {
        Unknowns row{};
        row.at(k) = 1 / priorSigmas.at(k);
        problem.add(row, -unknowns.at(k) * row.at(k));
    }
    Step step;
    for (const PointChain& chain : chains) {
        const std::vector<double> now = strays(chain, lensOf(unknowns, frame));
        const double misfit = meanSquare(now);
        const double weight = 2 / (2 + misfit) / pieceSigma;
        step.straightChains += misfit < 4 ? 1 : 0;
        std::vector<Unknowns> rows(chain.size());
        for (std::size_t k = 0; k < unknownCount; ++k) {
            Unknowns nudged = unknowns;
            nudged.at(k) += nudge;
            const std::vector<double> then = strays(chain, lensOf(nudged, frame));
            for (std::size_t i = 0; i < chain.size(); ++i)
                rows[i].at(k) = weight * (then[i] - now[i]) / nudge;
        }
        for (std::size_t i = 0; i < chain.size(); ++i)
            problem.add(rows[i], -weight * now[i]);
    }
    step.change = problem.solve();
    return step;
}

double roundedTo(double value, double steps)
{
    return std::round(value * steps) / steps;
}

} // namespace

std::optional<Lens> estimateLens(std::span<const EdgePoint> edges, Size frame)
{
    constexpr int stepCount = 8;
    std::vector<PointChain> chains = longEdgeChains(edges, frame);
    std::ranges::stable_sort(chains, std::greater(), &PointChain::size);
    chains.resize(std::min(chains.size(), maxChains));

    Unknowns unknowns{scanForK1(chains, frame)};
    double error = 0;
    for (int i = 0; i < stepCount; ++i) {
        const auto [change, straightChains] = refine(chains, unknowns, frame);
        if (!change || straightChains < fewestChains)
            return std::nullopt;
        error = 0;
        for (std::size_t k = 0; k < unknownCount; ++k) {
            unknowns.at(k) += change->values.at(k);
            error = std::hypot(error, change->errors[k][0]);
        }
    }
    if (!(error <= largestError))
        return std::nullopt;

    Lens lens = lensOf(unknowns, frame);
    lens.centre = {roundedTo(lens.centre.x, 10), roundedTo(lens.centre.y, 10)};
    for (double& coefficient : lens.distortion)
        coefficient = roundedTo(coefficient, 1e5);
    return lens;
}

} // namespace houghscope
