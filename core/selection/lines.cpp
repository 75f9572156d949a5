#include "core/selection/lines.h"

#include "core/angles.h"
#include "core/selection/line_moments.h"
#include "core/selection/strokes.h"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

namespace houghscope {
namespace {

// Lines that cross more steeply than this (the sine of 12 degrees) cannot share edge pixels.
constexpr double mergeTurn = 0.21;
// The tangent of an arc bends by one over its radius.
constexpr double maxBend = 1.0 / 900;
// A line stands if this share of its support lies clear of stronger ones.
constexpr double ownShare = 0.5;
// A line gains support from the weaker ones that it absorbs, so fits this far under the threshold still matter.
constexpr double helpfulShare = 0.3;

/// A fit whose geometry can change while its sections stay in place.
struct Track {
    Point normal;
    double rho = 0;
    double first = 0;
    double spacing = 0;
    std::array<double, gpu::LineSections> sections{};
    double support = 0;

    explicit Track(const gpu::LineFit& fit)
        : normal{fit.normalX, fit.normalY}
        , rho(fit.rho)
        , first(fit.first)
        , spacing(fit.spacing)
        , support(fit.support)
    {
        std::ranges::copy(fit.sections, sections.begin());
    }

    Point at(double section) const { return rho * normal + (first + section * spacing) * perpendicular(normal); }
    double distanceTo(Point point) const { return dot(point, normal) - rho; }

    std::size_t sectionAt(Point point) const
    {
        const double section = (dot(point, perpendicular(normal)) - first) / spacing + 0.5;
        return static_cast<std::size_t>(std::clamp(section, 0.0, double{gpu::LineSections - 1}));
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
        for (std::size_t i = 0; i < sections.size(); ++i) {
            if (sections[i] > 0)
                visit(at(static_cast<double>(i)), sections[i]);
        }
    }
};

bool isArc(const gpu::LineFit& fit)
{
    // Neighbouring normals err together, which makes the true error about twice the nominal one.
    return std::abs(fit.bend) > std::max(maxBend, 6.0 * fit.bendError);
}

/// Moves the track to the middle between itself and the nearest opposite edge that runs beside most of it.
void centreOnStroke(Track& track, const std::vector<const gpu::LineFit*>& fits, double width)
{
    constexpr double oneSided = 0.7;
    constexpr double parallel = 0.03;
    std::optional<Track> partner;
    double nearest = width + 0.25;
    Point meeting;
    for (const gpu::LineFit* fit : fits) {
        const Point normal{fit->normalX, fit->normalY};
        if (dot(normal, track.normal) > 0 || std::abs(cross(normal, track.normal)) > parallel ||
            fit->agreeing < oneSided || fit->support < ownShare * track.support)
            continue;
        const auto distanceAt = [&](double section) { return dot(track.at(section), normal) - fit->rho; };
        if (std::min(distanceAt(0), distanceAt(gpu::LineSections)) > nearest ||
            std::max(distanceAt(0), distanceAt(gpu::LineSections)) < -nearest)
            continue;
        const Track other(*fit);
        double shared = 0;
        Point sum;
        track.forEachSection([&](Point middle, double support) {
            const double both = std::min(support, other.sections[other.sectionAt(middle)]);
            shared += both;
            sum = sum + both * middle;
        });
        if (shared < ownShare * track.support || std::abs(other.distanceTo(1 / shared * sum)) >= nearest)
            continue;
        meeting = 1 / shared * sum;
        nearest = std::abs(other.distanceTo(meeting));
        partner = other;
    }
    if (partner)
        track.moveTo(meeting - partner->distanceTo(meeting) / 2 * partner->normal,
                     normalized(track.support * track.normal - partner->support * partner->normal));
}

/// A line, and the stretches of edge that it has taken over.
class Bundle {
public:
    explicit Bundle(const Track& track)
        : m_track(track)
    {
        track.forEachSection([&](Point middle, double support) { addStretch(track, middle, support); });
    }

    const Track& track() const { return m_track; }

    /// Takes over the sections of `other` that lie within `distance` and fill its own gaps, as the parts of a bent
    /// line do.
    void absorb(const Track& other, double distance)
    {
        const double before = m_track.support;
        other.forEachSection([&](Point middle, double support) {
            double& own = m_track.sections[m_track.sectionAt(middle)];
            if (own == 0 && std::abs(m_track.distanceTo(middle)) <= distance) {
                own = support;
                m_track.support += support;
                addStretch(other, middle, support);
            }
        });
        if (m_track.support > before)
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
    LineMoments m_moments;
};

/// Clears the track's sections that lie within `distance` of a bundle. Returns the bundle that accounts for most.
Bundle* explain(Track& track, std::vector<Bundle>& bundles, double distance)
{
    Bundle* best = nullptr;
    double most = 0;
    for (Bundle& bundle : bundles) {
        const Track& line = bundle.track();
        if (std::abs(cross(line.normal, track.normal)) > mergeTurn)
            continue;
        const double start = line.distanceTo(track.at(0));
        const double step = line.distanceTo(track.at(1)) - start;
        const double end = start + step * double{gpu::LineSections};
        if (std::min(start, end) > distance || std::max(start, end) < -distance)
            continue;
        double explained = 0;
        for (std::size_t i = 0; i < track.sections.size(); ++i) {
            if (std::abs(start + step * static_cast<double>(i)) <= distance)
                explained += std::exchange(track.sections[i], 0);
        }
        track.support -= explained;
        if (explained > most) {
            most = explained;
            best = &bundle;
        }
    }
    return best;
}

} // namespace

double automaticLineDistance(Size size)
{
    // Lenses and paper bend lines in proportion to the picture.
    return std::max(4.0, std::round(std::hypot(size.width, size.height) / 130));
}

std::vector<Line> selectLines(const std::vector<gpu::LineFit>& fits, const Params& params)
{
    const int threshold = params.lines.votes.value_or(0);
    // Fits closer than a pixel are the same edge, whatever the parameter says.
    const double distance = std::max(params.lines.distance.value_or(0), 1.0);
    const double strokeWidth = params.strokeWidth.value_or(straightStrokeWidth);

    std::vector<const gpu::LineFit*> ranked;
    for (const gpu::LineFit& fit : fits) {
        if (fit.support > helpfulShare * threshold && !isArc(fit))
            ranked.push_back(&fit);
    }
    std::ranges::sort(ranked, {}, [](const gpu::LineFit* fit) {
        return std::tuple(-fit->support, fit->rho, fit->normalX, fit->normalY, fit->agreeing);
    });

    std::vector<Bundle> bundles;
    for (const gpu::LineFit* fit : ranked) {
        Track track(*fit);
        if (fit->agreeing > 0 && strokeWidth > 0)
            centreOnStroke(track, ranked, strokeWidth);
        Track rest = track;
        Bundle* nearest = explain(rest, bundles, distance);
        if (rest.support > ownShare * track.support || nearest == nullptr)
            bundles.emplace_back(rest);
        else
            nearest->absorb(track, distance);
    }

    std::vector<Line> lines;
    for (const Bundle& bundle : bundles) {
        if (const Line line = bundle.line(); line.votes > threshold)
            lines.push_back(line);
    }
    std::ranges::stable_sort(lines, std::greater{}, &Line::votes);
    return lines;
}

} // namespace houghscope
