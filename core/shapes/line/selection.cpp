#include "core/shapes/line/selection.h"

#include "core/geometry/angles.h"
#include "core/geometry/line_moments.h"
#include "core/shapes/line/stroke_sides.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <span>
#include <tuple>
#include <unordered_set>
#include <utility>

namespace houghscope {
namespace {

// Lines that cross more steeply than this (the sine of 12 degrees) cannot share edge pixels.
constexpr double mergeTurn = 0.21;
// The tangent of an arc bends by one over its radius.
constexpr double maxBend = 1.0 / 900;
// A bent line may stray this many merge distances.
constexpr double bendReach = 2.5;
// Less than this many pixels of a weaker line are more likely a chance than a continuation.
constexpr double leastContinuation = 30;

bool isArc(const gpu::LineFit& fit)
{
    // Neighbouring normals err together, which makes the true error about twice the nominal one.
    return std::abs(fit.bend) > std::max(maxBend, 6.0 * fit.bendError);
}

/// Most peaks lie on the wings of a stronger one, and their fits end on the same edge. `fits` are strongest first.
void suppressDuplicates(std::vector<const gpu::LineFit*>& fits)
{
    // Half a pixel and a milliradian; repeats that straddle a step are merged later, more slowly.
    const auto key = [](const gpu::LineFit& fit) {
        const auto steps = [](float value, float perUnit) {
            return static_cast<std::uint64_t>(static_cast<std::int64_t>(value * perUnit + std::copysign(0.5F, value)));
        };
        return (steps(fit.rho, 2) << 32U) + (steps(fit.normalX, 1000) << 16U) + steps(fit.normalY, 1000);
    };
    std::unordered_set<std::uint64_t> seen(fits.size());
    std::erase_if(fits, [&](const gpu::LineFit* fit) { return !seen.insert(key(*fit)).second; });
}

bool isOneSided(const gpu::LineFit& fit)
{
    return fit.agreeing >= 0.7F;
}

/// A line, and the pieces of edge that it has taken over.
class LineCluster {
public:
    explicit LineCluster(const FittedLine& fitted)
        : m_whole(fitted)
        , m_first(fitted)
    {
        fitted.forEachSection([&](Point middle, double support) { addSection(fitted, middle, support); });
    }

    const FittedLine& whole() const { return m_whole; }
    /// As it was before it took over anything.
    const FittedLine& first() const { return m_first; }

    /// Takes over the sections of `other` that lie within `distance` and fill its own gaps, as the parts of a bent
    /// line do.
    void absorb(const FittedLine& other, double distance)
    {
        const auto fillsGap = [&](Point middle) {
            return m_whole.sections[m_whole.sectionAt(middle)] == 0 && std::abs(m_whole.distanceTo(middle)) <= distance;
        };
        double gain = 0;
        other.forEachSection([&](Point middle, double support) { gain += fillsGap(middle) ? support : 0; });
        if (gain < leastContinuation)
            return;
        other.forEachSection([&](Point middle, double support) {
            if (fillsGap(middle)) {
                m_whole.sections[m_whole.sectionAt(middle)] = static_cast<std::uint16_t>(support);
                m_whole.occupied |= std::uint64_t{1} << m_whole.sectionAt(middle);
                m_whole.support += support;
                addSection(other, middle, support);
            }
        });
        m_whole.moveTo(m_moments.centre(), -1 * perpendicular(m_moments.direction(perpendicular(m_whole.normal))));
    }

    Line line() const
    {
        const double sign = m_whole.normal.y < 0 || (m_whole.normal.y == 0 && m_whole.normal.x < 0) ? -1 : 1;
        const double theta = toDegrees(std::atan2(std::abs(m_whole.normal.y), sign * m_whole.normal.x));
        const int votes = static_cast<int>(std::lround(m_whole.support));
        // A vertical line is at 0 degrees, not a rounding error short of 180.
        return theta > 180 - 1e-3 ? Line{-sign * m_whole.rho, 0, votes} : Line{sign * m_whole.rho, theta, votes};
    }

private:
    void addSection(const FittedLine& fitted, Point middle, double support)
    {
        const Point half = support / 2 * perpendicular(fitted.normal);
        m_moments.add(middle - half, middle + half, support);
    }

    FittedLine m_whole;
    FittedLine m_first;
    LineMoments m_moments;
};

/// Clears the fit's sections that lie within `distance` of a line, and returns their support.
double clearNear(FittedLine& fitted, const FittedLine& line, double distance)
{
    const double start = line.distanceTo(fitted.at(0));
    const double step = line.distanceTo(fitted.at(1)) - start;
    const double end = start + step * double{gpu::LineSections};
    if (std::min(start, end) > distance || std::max(start, end) < -distance)
        return 0;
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

/// The same for the sections that carry on, within `distance`, where a line's edges stop: they are that line, bent.
double clearContinuation(FittedLine& fitted, const FittedLine& line, double distance)
{
    double support = 0;
    for (std::uint64_t rest = fitted.occupied; rest != 0; rest &= rest - 1) {
        const int i = std::countr_zero(rest);
        const Point middle = fitted.at(i);
        if (std::abs(line.distanceTo(middle)) <= distance && line.sections[line.sectionAt(middle)] == 0)
            support += std::exchange(fitted.sections[i], 0);
    }
    return support;
}

/// Clears the fit's sections that the clusters account for. Returns the cluster that accounts for most.
LineCluster* clearExplained(FittedLine& fitted, std::vector<LineCluster>& clusters, double distance)
{
    LineCluster* best = nullptr;
    double most = 0;
    for (LineCluster& cluster : clusters) {
        if (std::abs(cross(cluster.whole().normal, fitted.normal)) > mergeTurn)
            continue;
        double explained = clearNear(fitted, cluster.first(), distance);
        explained += clearNear(fitted, cluster.whole(), distance);
        if (explained > 0)
            explained += clearContinuation(fitted, cluster.first(), bendReach * distance);
        fitted.support -= explained;
        if (explained > most) {
            most = explained;
            best = &cluster;
        }
        if (fitted.support < 1)
            break;
    }
    return best;
}

void addTo(std::vector<LineCluster>& clusters, const FittedLine& fitted, double distance)
{
    FittedLine rest = fitted;
    LineCluster* nearest = clearExplained(rest, clusters, distance);
    if (rest.support > (1 - sharedSupport) * fitted.support || nearest == nullptr)
        clusters.emplace_back(rest);
    else
        nearest->absorb(fitted, bendReach * distance);
}

} // namespace

double automaticLineDistance(Size size)
{
    // Lenses and paper bend lines in proportion to the picture.
    return std::max(4.0, std::round(std::hypot(size.width, size.height) / 130));
}

std::vector<Line> mergeLines(std::span<const gpu::LineFit> fits, double distance, double strokeWidth)
{
    // Fits closer than a pixel are the same edge, whatever the parameter says.
    distance = std::max(distance, 1.0);
    std::vector<const gpu::LineFit*> ranked;
    for (const gpu::LineFit& fit : fits) {
        if (!isArc(fit))
            ranked.push_back(&fit);
    }
    std::ranges::sort(ranked, [](const gpu::LineFit* a, const gpu::LineFit* b) {
        const auto first = std::tie(b->support, a->rho, a->normalX, a->normalY, a->agreeing);
        const auto second = std::tie(a->support, b->rho, b->normalX, b->normalY, b->agreeing);
        return first != second ? first < second : std::ranges::lexicographical_compare(a->sections, b->sections);
    });
    suppressDuplicates(ranked);

    std::vector<FittedLine> oneSided;
    oneSided.reserve(ranked.size());
    for (const gpu::LineFit* fit : ranked) {
        if (isOneSided(*fit))
            oneSided.emplace_back(*fit);
    }
    const StrokeSides sides(std::move(oneSided));

    std::vector<LineCluster> clusters;
    for (const gpu::LineFit* fit : ranked) {
        FittedLine fitted(*fit);
        if (isOneSided(*fit) && strokeWidth > 0)
            sides.centre(fitted, strokeWidth);
        addTo(clusters, fitted, distance);
    }

    std::vector<Line> lines(clusters.size());
    std::ranges::transform(clusters, lines.begin(), &LineCluster::line);
    std::ranges::sort(lines, {}, [](const Line& line) { return std::tuple(-line.votes, line.thetaDeg, line.rho); });
    return lines;
}

int automaticLineVotes(const std::vector<Line>& lines, int uniformVotes)
{
    // Few pictures hold this many true lines, so the one of this rank shows what the picture's clutter gives by chance.
    // The estimate from the number of edge pixels bounds it, for pictures with more lines or with little else.
    constexpr std::size_t chanceRank = 50;
    constexpr int least = 40;
    const int byChance = lines.size() > chanceRank ? lines[chanceRank].votes : 0;
    return std::max(least, std::clamp(least + 2 * byChance, 3 * uniformVotes / 5, 3 * uniformVotes / 2));
}

} // namespace houghscope
