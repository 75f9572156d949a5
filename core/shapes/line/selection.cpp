#include "core/shapes/line/selection.h"

#include "core/evidence/ranking.h"
#include "core/evidence/significance.h"
#include "core/evidence/strokes.h"
#include "core/geometry.h"
#include "core/geometry/line_moments.h"
#include "core/shapes/line/stroke_sides.h"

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

// Lines that cross more steeply than this (the sine of 12 degrees) cannot share edge pixels.
constexpr double mergeTurn = 0.21;
// A bent line may stray this share of the picture's diagonal.
constexpr double bendTolerance = 0.02;

// Edges that run beside a line more often than this are lines themselves, as on a stave.
constexpr double maxChance = 0.3;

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
    const double beside = std::min(perHit * fit.filledBeside / (filled * steady * steady), maxChance);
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

/// The sections of `other` that carry on the line's own edge, unbroken, from where it leaves the line's support and
/// within `stray` of it: they are that line, bent.
std::uint64_t continuation(const FittedLine& line, const FittedLine& other, double stray)
{
    std::uint64_t shared = 0;
    std::uint64_t beyond = 0;
    for (std::uint64_t rest = other.occupied; rest != 0; rest &= rest - 1) {
        const int i = std::countr_zero(rest);
        const Point middle = other.at(i);
        const double apart = std::abs(line.distanceTo(middle));
        const bool isSupported = line.sections[line.sectionAt(middle)] > 0;
        (isSupported ? shared : beyond) |=
            static_cast<std::uint64_t>(apart <= (isSupported ? straightTolerance : stray)) << i;
    }
    std::uint64_t reached = shared;
    for (std::uint64_t before = 0; std::exchange(before, reached) != reached;)
        reached |= (reached << 1U | reached >> 1U) & beyond;
    return reached & beyond;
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

    /// Takes over the continuation that `other` offers.
    void absorb(const FittedLine& other, double stray)
    {
        const std::uint64_t sections = continuation(m_whole, other, stray);
        if (sections == 0)
            return;
        for (std::uint64_t rest = sections; rest != 0; rest &= rest - 1) {
            const Point middle = other.at(std::countr_zero(rest));
            const std::uint16_t support = other.sections[std::countr_zero(rest)];
            const int own = m_whole.sectionAt(middle);
            m_whole.support += support - std::exchange(m_whole.sections[own], support);
            m_whole.occupied |= std::uint64_t{1} << own;
            addSection(other, middle, support);
        }
        m_whole.moveTo(m_moments.centre(), -1 * perpendicular(m_moments.direction(perpendicular(m_whole.normal))));
    }

    Proposal proposal(double cost) const
    {
        const Segment ends = extent();
        Proposal proposal{{line(), m_whole.evidence * m_whole.support - cost, ends}, ends, 0, cost, straightTolerance};
        const double first = m_whole.placeOf(ends.from);
        const double step = (m_whole.placeOf(ends.to) - first) / 64;
        for (int i = 0; i < 64; ++i) {
            const int section = FittedLine::sectionAt(first + (i + 0.5) * step);
            proposal.supported |= static_cast<std::uint64_t>(m_whole.sections[section] > 0) << i;
        }
        // Sparse support can fall between those points, but its ends never do.
        proposal.supported |= std::uint64_t{1} | std::uint64_t{1} << 63U;
        return proposal;
    }

private:
    Segment extent() const
    {
        const Point along = perpendicular(m_whole.normal);
        double from = std::numeric_limits<double>::infinity();
        double to = -from;
        m_whole.forEachSection([&](Point middle, double) {
            from = std::min(from, dot(middle, along) - std::abs(m_whole.spacing) / 2);
            to = std::max(to, dot(middle, along) + std::abs(m_whole.spacing) / 2);
        });
        // The fit knows its own ends more finely than the sections do.
        for (const Point end : {m_whole.ends.from, m_whole.ends.to}) {
            const double at = dot(end, along);
            double& nearer = at - from < to - at ? from : to;
            nearer = std::abs(at - nearer) <= std::abs(m_whole.spacing) ? at : nearer;
        }
        const Point foot = m_whole.rho * m_whole.normal;
        return {foot + from * along, foot + to * along};
    }

    Line line() const
    {
        const double sign = m_whole.normal.y < 0 || (m_whole.normal.y == 0 && m_whole.normal.x < 0) ? -1 : 1;
        const double theta = toDegrees(std::atan2(std::abs(m_whole.normal.y), sign * m_whole.normal.x));
        const int votes = static_cast<int>(std::lround(m_whole.support));
        // A vertical line is at 0 degrees, not a rounding error short of 180.
        return theta > 180 - 1e-3 ? Line{-sign * m_whole.rho, 0, votes} : Line{sign * m_whole.rho, theta, votes};
    }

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

double clearContinuation(FittedLine& fitted, const FittedLine& line, double stray)
{
    double support = 0;
    for (std::uint64_t rest = continuation(line, fitted, stray); rest != 0; rest &= rest - 1)
        support += std::exchange(fitted.sections[std::countr_zero(rest)], 0);
    return support;
}

/// Clears the fit's sections that the clusters account for. Returns the cluster that accounts for most.
LineCluster* clearExplained(FittedLine& fitted, std::vector<LineCluster>& clusters, double distance, double stray)
{
    LineCluster* best = nullptr;
    double maximum = 0;
    const Point from = fitted.at(std::countr_zero(fitted.occupied));
    const Point to = fitted.at(static_cast<int>(std::bit_width(fitted.occupied)) - 1);
    const auto isNear = [&](const FittedLine& line) {
        const auto [minimum, largest] = std::minmax({line.distanceTo(from), line.distanceTo(to)});
        return std::max(minimum, -largest) <= distance;
    };
    for (LineCluster& cluster : clusters) {
        if (std::abs(cross(cluster.whole().normal, fitted.normal)) > mergeTurn ||
            !(isNear(cluster.first()) || isNear(cluster.whole())))
            continue;
        double explained = clearNear(fitted, cluster.first(), distance);
        explained += clearNear(fitted, cluster.whole(), distance);
        if (explained > 0)
            explained += clearContinuation(fitted, cluster.first(), stray);
        fitted.support -= explained;
        if (explained > maximum) {
            maximum = explained;
            best = &cluster;
        }
        if (fitted.support < 1)
            break;
    }
    return best;
}

void addTo(std::vector<LineCluster>& clusters, const FittedLine& fitted, double distance, double stray)
{
    FittedLine rest = fitted;
    LineCluster* nearest = clearExplained(rest, clusters, distance, stray);
    if (rest.support > (1 - sharedSupport) * fitted.support || nearest == nullptr)
        clusters.emplace_back(rest);
    else
        nearest->absorb(fitted, stray);
}

} // namespace

double automaticLineDistance(Size size)
{
    // Edges grow wider with the picture.
    return std::max(4.0, std::round(std::hypot(size.width, size.height) / 400));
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
    const double stray = std::max(distance, bendTolerance * std::hypot(merging.frame.width, merging.frame.height));
    std::vector<LineCluster> clusters;
    clusters.reserve(edges.size());
    for (const FittedLine& edge : edges)
        addTo(clusters, sides.centred(edge), distance, stray);

    std::vector<double> votes(clusters.size());
    std::ranges::transform(clusters, votes.begin(),
                           [](const LineCluster& one) { return std::round(one.whole().support); });
    std::vector<Proposal> lines;
    lines.reserve(clusters.size());
    const double cost = searchCost(2, merging.frame);
    for (const int index : descendingOrder(votes))
        lines.push_back(clusters[index].proposal(cost));
    return lines;
}

int automaticLineVotes(const std::vector<Proposal>& lines, int uniformVotes)
{
    // Few pictures hold this many true lines, so the one of this rank shows what the picture's clutter gives by chance.
    // The estimate from the number of edge pixels bounds it, for pictures with more lines or with little else.
    constexpr std::size_t chanceRank = 50;
    constexpr int minimum = 40;
    const int byChance = lines.size() > chanceRank ? votesOf(lines[chanceRank]) : 0;
    // Beside long lines, far shorter ones are details, like the stems of notes on a stave.
    const int detail = lines.empty() ? 0 : votesOf(lines.front()) / 8;
    return std::max({minimum, detail, std::clamp(minimum + 2 * byChance, 3 * uniformVotes / 5, 3 * uniformVotes / 2)});
}

} // namespace houghscope
