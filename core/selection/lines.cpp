#include "core/selection/lines.h"

#include "core/angles.h"
#include "core/selection/line_moments.h"
#include "core/selection/strokes.h"

#include <algorithm>
#include <array>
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
// A line stands if this share of its support lies clear of stronger ones.
constexpr double ownShare = 0.5;
// A bent line may stray this many merge distances.
constexpr double bendReach = 2.5;
// Less than this many pixels of a weaker line are more likely a chance than a continuation.
constexpr double leastContinuation = 30;

/// A fit whose geometry can change while its sections stay in place.
struct Track {
    Point normal;
    double rho = 0;
    double first = 0;
    double spacing = 0;
    std::array<std::uint16_t, gpu::LineSections> sections{};
    /// A bit for each section that has had support.
    std::uint64_t occupied = 0;
    double support = 0;

    explicit Track(const gpu::LineFit& fit)
        : normal{fit.normalX, fit.normalY}
        , rho(fit.rho)
        , first(fit.first)
        , spacing(fit.spacing)
        , support(fit.support)
    {
        std::ranges::copy(fit.sections, sections.begin());
        for (std::size_t i = 0; i < sections.size(); ++i)
            occupied |= static_cast<std::uint64_t>(sections[i] > 0) << i;
    }

    Point at(double section) const { return rho * normal + (first + section * spacing) * perpendicular(normal); }
    double distanceTo(Point point) const { return dot(point, normal) - rho; }

    int sectionAt(Point point) const
    {
        const double section = (dot(point, perpendicular(normal)) - first) * (1 / spacing) + 0.5;
        return std::clamp(static_cast<int>(section), 0, gpu::LineSections - 1);
    }

    /// The centre of its support.
    Point middle() const
    {
        int moment = 0;
        int total = 0;
        for (int i = 0; i < gpu::LineSections; ++i) {
            moment += i * sections[i];
            total += sections[i];
        }
        return at(static_cast<double>(moment) / std::max(total, 1));
    }

    void moveTo(Point through, Point newNormal)
    {
        const Point start = at(0);
        normal = newNormal;
        rho = dot(through, normal);
        first = dot(start, perpendicular(normal));
    }

    /// Calls `visit` with the middle and the support of each supported section.
    template <typename Visit>
    void forEachSection(const Visit& visit) const
    {
        for (std::uint64_t rest = occupied; rest != 0; rest &= rest - 1) {
            if (const int i = std::countr_zero(rest); sections[i] > 0)
                visit(at(i), sections[i]);
        }
    }
};

bool isArc(const gpu::LineFit& fit)
{
    // Neighbouring normals err together, which makes the true error about twice the nominal one.
    return std::abs(fit.bend) > std::max(maxBend, 6.0 * fit.bendError);
}

/// Most peaks lie on the wings of a stronger one, and their fits end on the same edge. `fits` are strongest first.
void dropRepeats(std::vector<const gpu::LineFit*>& fits)
{
    // Half a pixel and a milliradian; repeats that straddle a step are merged later, more slowly.
    const auto key = [](const gpu::LineFit& fit) {
        const auto steps = [](float value, float perUnit) {
            return static_cast<std::uint64_t>(std::lrint(value * perUnit));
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

/// Where the track and a fit run beside each other, on average; nothing unless that is along most of the track.
std::optional<Point> meetingPoint(const Track& track, const Track& other)
{
    double shared = 0;
    Point sum;
    track.forEachSection([&](Point middle, double support) {
        const double both = std::min<double>(support, other.sections[other.sectionAt(middle)]);
        shared += both;
        sum = sum + both * middle;
    });
    return shared < ownShare * track.support ? std::nullopt : std::optional(1 / shared * sum);
}

/// The tracks that could be a side of a stroke, filed by direction.
class StrokeSides {
public:
    /// `sides` are strongest first.
    explicit StrokeSides(std::vector<Track> sides)
        : m_sides(std::move(sides))
    {
        for (const Track& side : m_sides) {
            const int sector = sectorOf(-1 * side.normal);
            for (int near = sector - 1; near <= sector + 1; ++near)
                m_facing.at((near + sectors) % sectors).push_back(&side);
        }
    }
    StrokeSides(const StrokeSides&) = delete;
    StrokeSides& operator=(const StrokeSides&) = delete;

    /// Moves the track to the middle between itself and the nearest opposite edge that runs beside most of it.
    void centre(Track& track, double width) const
    {
        const Point middle = track.middle();
        const Track* partner = nullptr;
        double nearest = width + strokeSpread;
        Point meeting;
        for (const Track* side : m_facing.at(sectorOf(track.normal))) {
            if (side->support < ownShare * track.support)
                break;
            if (std::abs(side->distanceTo(middle)) > nearest + 1 ||
                std::abs(cross(side->normal, track.normal)) > parallel)
                continue;
            // Of fits to the same edge, the strongest is kept.
            const auto point = meetingPoint(track, *side);
            if (point && std::abs(side->distanceTo(*point)) < nearest - (partner != nullptr ? 1 : 0)) {
                meeting = *point;
                nearest = std::abs(side->distanceTo(meeting));
                partner = side;
            }
        }
        if (partner != nullptr)
            track.moveTo(meeting - partner->distanceTo(meeting) / 2 * partner->normal,
                         normalized(track.support * track.normal - partner->support * partner->normal));
    }

private:
    static constexpr double parallel = 0.03;
    // Each is wider than the angle between parallels.
    static constexpr int sectors = 128;

    static int sectorOf(Point normal)
    {
        return static_cast<int>((toDegrees(std::atan2(normal.y, normal.x)) + 180) / 360 * sectors) % sectors;
    }

    std::vector<Track> m_sides;
    std::array<std::vector<const Track*>, sectors> m_facing;
};

/// A line, and the stretches of edge that it has taken over.
class Bundle {
public:
    explicit Bundle(const Track& track)
        : m_track(track)
        , m_first(track)
    {
        track.forEachSection([&](Point middle, double support) { addStretch(track, middle, support); });
    }

    const Track& track() const { return m_track; }
    /// As it was before it took over anything.
    const Track& first() const { return m_first; }

    /// Takes over the sections of `other` that lie within `distance` and fill its own gaps, as the parts of a bent
    /// line do.
    void absorb(const Track& other, double distance)
    {
        const auto fillsGap = [&](Point middle) {
            return m_track.sections[m_track.sectionAt(middle)] == 0 && std::abs(m_track.distanceTo(middle)) <= distance;
        };
        double gain = 0;
        other.forEachSection([&](Point middle, double support) { gain += fillsGap(middle) ? support : 0; });
        if (gain < leastContinuation)
            return;
        other.forEachSection([&](Point middle, double support) {
            if (fillsGap(middle)) {
                m_track.sections[m_track.sectionAt(middle)] = static_cast<std::uint16_t>(support);
                m_track.occupied |= std::uint64_t{1} << m_track.sectionAt(middle);
                m_track.support += support;
                addStretch(other, middle, support);
            }
        });
        m_track.moveTo(m_moments.centre(), -1 * perpendicular(m_moments.direction(perpendicular(m_track.normal))));
    }

    Line line() const
    {
        const double sign = m_track.normal.y < 0 || (m_track.normal.y == 0 && m_track.normal.x < 0) ? -1 : 1;
        const double theta = toDegrees(std::atan2(std::abs(m_track.normal.y), sign * m_track.normal.x));
        const int votes = static_cast<int>(std::lround(m_track.support));
        // A vertical line is at 0 degrees, not a rounding error short of 180.
        return theta > 180 - 1e-3 ? Line{-sign * m_track.rho, 0, votes} : Line{sign * m_track.rho, theta, votes};
    }

private:
    void addStretch(const Track& track, Point middle, double support)
    {
        const Point half = support / 2 * perpendicular(track.normal);
        m_moments.add(middle - half, middle + half, support);
    }

    Track m_track;
    Track m_first;
    LineMoments m_moments;
};

/// Clears the track's sections that lie within `distance` of a line, and returns their support.
double clearNear(Track& track, const Track& line, double distance)
{
    const double start = line.distanceTo(track.at(0));
    const double step = line.distanceTo(track.at(1)) - start;
    const double end = start + step * double{gpu::LineSections};
    if (std::min(start, end) > distance || std::max(start, end) < -distance)
        return 0;
    // The distance changes steadily, so the sections within reach are one run.
    const double perStep = 1 / (std::abs(step) < 1e-9 ? 1e-9 : step);
    const auto [enters, leaves] = std::minmax({(-distance - start) * perStep, (distance - start) * perStep});
    const auto clamped = [&](double section) {
        return track.sections.begin() + static_cast<int>(std::clamp(section, 0.0, double{gpu::LineSections}));
    };
    const std::span run(clamped(std::ceil(enters)), clamped(std::floor(leaves) + 1));
    const double support = std::accumulate(run.begin(), run.end(), 0);
    std::ranges::fill(run, 0);
    return support;
}

/// The same for the sections that carry on, within `distance`, where a line's edges stop: they are that line, bent.
double clearContinuation(Track& track, const Track& line, double distance)
{
    double support = 0;
    for (std::uint64_t rest = track.occupied; rest != 0; rest &= rest - 1) {
        const int i = std::countr_zero(rest);
        const Point middle = track.at(i);
        if (std::abs(line.distanceTo(middle)) <= distance && line.sections[line.sectionAt(middle)] == 0)
            support += std::exchange(track.sections[i], 0);
    }
    return support;
}

/// Clears the track's sections that the bundles account for. Returns the bundle that accounts for most.
Bundle* explain(Track& track, std::vector<Bundle>& bundles, double distance)
{
    Bundle* best = nullptr;
    double most = 0;
    for (Bundle& bundle : bundles) {
        if (std::abs(cross(bundle.track().normal, track.normal)) > mergeTurn)
            continue;
        double explained = clearNear(track, bundle.first(), distance);
        explained += clearNear(track, bundle.track(), distance);
        if (explained > 0)
            explained += clearContinuation(track, bundle.first(), bendReach * distance);
        track.support -= explained;
        if (explained > most) {
            most = explained;
            best = &bundle;
        }
        if (track.support < 1)
            break;
    }
    return best;
}

void addTo(std::vector<Bundle>& bundles, const Track& track, double distance)
{
    Track rest = track;
    Bundle* nearest = explain(rest, bundles, distance);
    if (rest.support > ownShare * track.support || nearest == nullptr)
        bundles.emplace_back(rest);
    else
        nearest->absorb(track, bendReach * distance);
}

} // namespace

double automaticLineDistance(Size size)
{
    // Lenses and paper bend lines in proportion to the picture.
    return std::max(4.0, std::round(std::hypot(size.width, size.height) / 130));
}

std::vector<Line> mergeLines(const std::vector<gpu::LineFit>& fits, double distance, double strokeWidth)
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
    dropRepeats(ranked);

    std::vector<Track> oneSided;
    oneSided.reserve(ranked.size());
    for (const gpu::LineFit* fit : ranked) {
        if (isOneSided(*fit))
            oneSided.emplace_back(*fit);
    }
    const StrokeSides sides(std::move(oneSided));

    std::vector<Bundle> bundles;
    for (const gpu::LineFit* fit : ranked) {
        Track track(*fit);
        if (isOneSided(*fit) && strokeWidth > 0)
            sides.centre(track, strokeWidth);
        addTo(bundles, track, distance);
    }

    std::vector<Line> lines(bundles.size());
    std::ranges::transform(bundles, lines.begin(), &Bundle::line);
    std::ranges::sort(lines, {}, [](const Line& line) { return std::tuple(-line.votes, line.thetaDeg, line.rho); });
    return lines;
}

int automaticLineVotes(const std::vector<Line>& lines, int evenlyStrewn)
{
    // Few pictures hold this many true lines, so the one of this rank shows what the picture's clutter gives by chance.
    // The estimate from the number of edge pixels bounds it, for pictures with more lines or with little else.
    constexpr std::size_t chanceRank = 50;
    constexpr int least = 40;
    const int byChance = lines.size() > chanceRank ? lines[chanceRank].votes : 0;
    return std::max(least, std::clamp(least + 2 * byChance, 3 * evenlyStrewn / 5, 3 * evenlyStrewn / 2));
}

} // namespace houghscope
