#include "core/metrology/locating.h"

#include "core/curve.h"
#include "core/gauge/hull.h"
#include "core/geometry.h"
#include "core/metrology/poses.h"

#include <algorithm>
#include <limits>

namespace houghscope {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

/// How far a feature may be from its place, as a share of the part's extent and at least in pixels. A round
/// one must also lie within its own radius, or a missing hole would be found on its neighbour.
constexpr double placeTolerance = 0.03;
constexpr double minTolerance = 3;
/// How far its size may be off and still help to locate the part. Once that is done, half or twice will do.
constexpr double locatingTolerance = 0.2;
/// Of a straight feature, how much one outline must cover, and the sine of how far that may be turned.
constexpr double minCover = 0.3;
constexpr double maxTurn = 0.17;
/// Poses are tried from this many pairs of features, so that several may be missing.
constexpr std::size_t anchorPairs = 8;
constexpr std::size_t spareCandidates = 100;

struct Placement {
    RigidMotion pose;
    std::vector<std::optional<std::size_t>> matches;
    std::size_t count = 0;
    double cost = 0; ///< In squared tolerances.
};

Homography mapOf(const RigidMotion& pose)
{
    return motionOf(partPoseOf(pose));
}

constexpr Homography faceDown{{1, 0, 0, 0, -1, 0, 0, 0, 1}};

double squared(double value)
{
    return value * value;
}

class Locator {
public:
    Locator(std::span<const Curve> features, std::span<const Curve> seen, double pixelSize)
        : m_features(features)
        , m_seen(seen)
        , m_pixelSize(pixelSize)
        , m_candidates(features.size())
    {
        Point low{never, never};
        Point high = -1 * low;
        for (const Curve& feature : features) {
            for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) {
                const Point point = m_points.emplace_back(pointOn(feature, share).position);
                low = {std::min(low.x, point.x), std::min(low.y, point.y)};
                high = {std::max(high.x, point.x), std::max(high.y, point.y)};
            }
        }
        m_centre = 0.5 * (low + high);
        m_extent = high - low;
        m_tolerance = std::max(minTolerance * pixelSize, placeTolerance * length(m_extent));
        for (std::size_t f = 0; f < features.size(); ++f) {
            for (std::size_t s = 0; s < seen.size() && m_candidates[f].size() < features.size() + spareCandidates;
                 ++s) {
                if (sizeCost(features[f], seen[s]) <= 1)
                    m_candidates[f].push_back(s);
            }
        }
    }

    /// Best first.
    std::vector<Placement> placements() const
    {
        std::vector<Placement> all = placementsFrom(hypotheses());
        std::ranges::stable_sort(all, [](const Placement& a, const Placement& b) {
            return std::tie(b.count, a.cost) < std::tie(a.count, b.cost);
        });
        return all;
    }

    /// `mirrored` are the placements of the part face down.
    Location choose(std::span<const Placement> upright, std::span<const Placement> mirrored, bool isSymmetric) const
    {
        const Placement& best = upright.front();
        const Placement* chosen = &best;
        Location location{Presence::Found, {}, {}, {}, {}};
        const auto addOtherPart = [&](const Homography& map) {
            location.part = Presence::Ambiguous;
            location.otherPart = location.otherPart.value_or(map(m_centre));
            location.rivals.insert(location.rivals.begin(), map);
        };
        for (const Placement& rival : upright.subspan(1)) {
            if (isSamePlace(rival.pose, best.pose))
                continue;
            const bool isClose = rival.count + 1 >= best.count;
            const Homography map = mapOf(rival.pose);
            if (isMostOfAnother(rival, best) &&
                (liesBeside(map, best) || (isClose && liesAcross(rival.pose, best.pose))))
                addOtherPart(map);
            else if (isClose)
                location.rivals.push_back(map);
            if (rival.count < best.count || rival.cost > 2 * best.cost + squared(m_pixelSize / m_tolerance))
                continue;
            if (!isSymmetric)
                location.part = Presence::Ambiguous;
            else if (rival.pose.axis.x > chosen->pose.axis.x)
                chosen = &rival;
        }
        for (const Placement& rival : mirrored) {
            if (const Homography map = mapOf(rival.pose) * faceDown;
                isMostOfAnother(rival, best) && liesBeside(map, best))
                addOtherPart(map);
        }
        location.pose = partPoseOf(chosen->pose);
        location.matches = withMisshapen(*chosen);
        return location;
    }

    Location at(const PartPose& pose) const
    {
        const RigidMotion motion{unitVector(pose.angleDeg), pose.origin};
        const Placement none{motion, std::vector<std::optional<std::size_t>>(m_features.size())};
        return {Presence::Found, pose, withMisshapen(match(motion).value_or(none)), {}, {}};
    }

private:
    double toleranceOf(const Curve& feature) const
    {
        const auto* arc = std::get_if<EllipticArc>(&feature);
        return arc == nullptr ? m_tolerance : std::clamp(arc->b, minTolerance * m_pixelSize, m_tolerance);
    }

    double sizeCost(const Curve& feature, const Curve& seen) const
    {
        if (feature.index() != seen.index())
            return never;
        if (const auto* line = std::get_if<Segment>(&feature))
            return lengthOf(std::get<Segment>(seen)) >= minCover * lengthOf(*line) ? 0 : never;
        const auto& nominal = std::get<EllipticArc>(feature);
        const auto& arc = std::get<EllipticArc>(seen);
        if ((nominal.a == nominal.b) != (arc.a == arc.b))
            return never;
        return (squared(arc.a - nominal.a) + squared(arc.b - nominal.b)) / 2 /
               squared(std::max(locatingTolerance * nominal.a, m_pixelSize));
    }

    /// Infinite if the outline cannot be the feature, which is in its place.
    double cost(const Curve& feature, const Curve& seen) const
    {
        if (const auto* arc = std::get_if<EllipticArc>(&feature)) {
            const Point miss = std::get<EllipticArc>(seen).centre - arc->centre;
            return dot(miss, miss) <= squared(toleranceOf(feature))
                       ? dot(miss, miss) / squared(m_tolerance) + sizeCost(feature, seen)
                       : never;
        }
        const auto& line = std::get<Segment>(feature);
        const auto& edge = std::get<Segment>(seen);
        const Point way = normalized(edge.to - edge.from);
        const double before = squared(cross(way, line.from - edge.from) / m_tolerance);
        const double after = squared(cross(way, line.to - edge.from) / m_tolerance);
        const double size = lengthOf(line);
        if (std::max(before, after) > 1 || std::abs(cross(way, line.to - line.from)) > maxTurn * size)
            return never;
        const double start = dot(way, 0.5 * (line.from + line.to) - edge.from) - size / 2;
        const double cover = (std::min(start + size, lengthOf(edge)) - std::max(start, 0.0)) / size;
        const double overhang = std::min(lengthOf(edge) / size - cover, 1.0);
        return cover >= minCover ? (before + after) / 2 + squared(1 - cover) + squared(overhang / 2) : never;
    }

    /// Pairs that share few features, lie far apart and have few candidates.
    std::vector<std::pair<std::size_t, std::size_t>> anchors() const
    {
        struct Option {
            double effort;
            std::size_t one;
            std::size_t other;
        };
        std::vector<Option> options;
        for (std::size_t g = 1; g < m_features.size(); ++g) {
            for (std::size_t f = 0; f < g; ++f) {
                const auto trials = static_cast<double>(m_candidates[f].size() * m_candidates[g].size());
                if (const double base = baseline(m_features[f], m_features[g]); trials > 0 && base > 2 * m_tolerance)
                    options.push_back({trials / squared(base), f, g});
            }
        }
        std::vector<std::pair<std::size_t, std::size_t>> pairs;
        std::vector<int> uses(m_features.size());
        while (pairs.size() < anchorPairs && !options.empty()) {
            const auto next = std::ranges::min_element(options, {}, [&](const Option& option) {
                return std::pair(uses[option.one] + uses[option.other], option.effort);
            });
            pairs.emplace_back(next->one, next->other);
            ++uses[next->one];
            ++uses[next->other];
            options.erase(next);
        }
        return pairs;
    }

    std::vector<RigidMotion> hypotheses() const
    {
        std::vector<RigidMotion> poses;
        const auto pairs = anchors();
        for (const auto& [f, g] : pairs) {
            const double tolerance = std::min(m_tolerance, toleranceOf(m_features[f]) + toleranceOf(m_features[g]));
            for (const std::size_t s : m_candidates[f]) {
                for (const std::size_t t : m_candidates[g])
                    addPoses({m_features[f], m_seen[s]}, {m_features[g], m_seen[t]}, tolerance, poses);
            }
        }
        for (std::size_t f = 0; f < std::min(m_features.size(), anchorPairs) && pairs.empty(); ++f) {
            for (const std::size_t s : m_candidates[f])
                addPoses({m_features[f], m_seen[s]}, poses);
        }
        return poses;
    }

    std::vector<Placement> placementsFrom(const std::vector<RigidMotion>& poses) const
    {
        std::vector<Placement> placements;
        for (const RigidMotion& pose : poses) {
            if (std::ranges::any_of(placements, [&](const Placement& one) { return isSamePlace(one.pose, pose); }))
                continue;
            std::optional<Placement> placement = match(pose);
            if (placement)
                placement = match(refined(pose, pairingsOf(*placement), length(m_extent)));
            if (placement)
                placements.push_back(std::move(*placement));
        }
        return placements;
    }

    /// Best pairs first. An outline serves one feature, or several straight ones that are in line.
    std::optional<Placement> match(const RigidMotion& pose) const
    {
        std::vector<std::tuple<double, std::size_t, std::size_t>> pairs;
        for (std::size_t f = 0, missing = 0; f < m_features.size(); ++f) {
            const Curve feature = pose(m_features[f]);
            const std::size_t before = pairs.size();
            for (const std::size_t s : m_candidates[f]) {
                if (const double misfit = cost(feature, m_seen[s]); misfit < never)
                    pairs.emplace_back(misfit, f, s);
            }
            if (pairs.size() == before && 2 * ++missing >= m_features.size())
                return std::nullopt;
        }
        std::ranges::sort(pairs);
        Placement placement{pose, std::vector<std::optional<std::size_t>>(m_features.size())};
        for (const auto& [misfit, f, s] : pairs) {
            if (placement.matches[f] || isTaken(placement.matches, f, s))
                continue;
            placement.matches[f] = s;
            placement.cost += misfit;
            ++placement.count;
        }
        return 2 * placement.count > m_features.size() ? std::optional(placement) : std::nullopt;
    }

    /// A line and a segment may be the same edge, so for straight features it is the edge that is taken.
    bool isTaken(const std::vector<std::optional<std::size_t>>& matches, std::size_t f, std::size_t s) const
    {
        const auto areInLine = [&](const Curve& one, const Curve& other) {
            const auto* a = std::get_if<Segment>(&one);
            const auto* b = std::get_if<Segment>(&other);
            return a != nullptr && b != nullptr && length(footOn(*a, b->from) - b->from) < m_pixelSize &&
                   length(footOn(*a, b->to) - b->to) < m_pixelSize;
        };
        const bool isStraight = std::holds_alternative<Segment>(m_features[f]);
        for (std::size_t g = 0; g < matches.size(); ++g) {
            const std::optional<std::size_t> t = matches[g];
            if (t && (*t == s || (isStraight && areInLine(m_seen[*t], m_seen[s]))) &&
                !areInLine(m_features[g], m_features[f]))
                return true;
        }
        return false;
    }

    std::vector<Pairing> pairingsOf(const Placement& placement) const
    {
        std::vector<Pairing> pairings;
        for (std::size_t f = 0; f < m_features.size(); ++f) {
            if (const auto s = placement.matches[f])
                pairings.push_back({m_features[f], m_seen[*s]});
        }
        return pairings;
    }

    /// Whether every feature lands where it did, as a washer's do at any turn.
    bool isSamePlace(const RigidMotion& one, const RigidMotion& other) const
    {
        return std::ranges::all_of(m_features, [&](const Curve& feature) {
            const Point middle = middleOf(feature);
            const Point moved = one(middle) - other(middle);
            const auto* line = std::get_if<Segment>(&feature);
            if (line == nullptr)
                return dot(moved, moved) <= squared(toleranceOf(feature));
            const Point way = normalized(line->to - line->from);
            return std::abs(cross(one.axis, other.axis)) <= maxTurn && length(moved) <= lengthOf(*line) &&
                   std::abs(cross(one.turned(way), moved)) <= m_tolerance;
        });
    }

    /// Most of a part, on other outlines. It may be faulty, and then the better one must not pass for both.
    static bool isMostOfAnother(const Placement& rival, const Placement& best)
    {
        const auto isShared = [&](const auto& match) { return match && std::ranges::count(best.matches, match) > 0; };
        return 3 * rival.count >= 2 * best.count && rival.count >= std::min<std::size_t>(best.count, 3) &&
               2 * static_cast<std::size_t>(std::ranges::count_if(rival.matches, isShared)) < rival.count;
    }

    /// Clear of the best. A row of holes also fits when shifted along itself, but then it overlaps.
    bool liesBeside(const Homography& rival, const Placement& best) const
    {
        const Homography toBest = mapOf(best.pose).inverse() * rival;
        Hull own;
        Hull other;
        for (const Point point : m_points) {
            own.add(point);
            other.add(toBest(point));
        }
        return own.overlapWith(other) < m_tolerance;
    }

    /// Partly on the best, at an angle that no row of holes would give.
    bool liesAcross(const RigidMotion& rival, const RigidMotion& best) const
    {
        constexpr double minSine = 0.02;
        constexpr double minOffsetShare = 0.75;
        return std::abs(cross(rival.axis, best.axis)) > minSine &&
               distance(rival(m_centre), best(m_centre)) > minOffsetShare * std::min(m_extent.x, m_extent.y);
    }

    /// A hole of quite the wrong size is still that hole, and its check should say by how much.
    std::vector<std::optional<std::size_t>> withMisshapen(const Placement& placement) const
    {
        auto matches = placement.matches;
        for (std::size_t f = 0; f < m_features.size(); ++f) {
            const Curve feature = placement.pose(m_features[f]);
            const auto* nominal = std::get_if<EllipticArc>(&feature);
            double minimum = never;
            for (std::size_t s = 0; s < m_seen.size() && nominal != nullptr && !placement.matches[f]; ++s) {
                const auto* arc = std::get_if<EllipticArc>(&m_seen[s]);
                if (arc == nullptr || arc->a > 2 * nominal->a || 2 * arc->a < nominal->a)
                    continue;
                if (const double misfit = cost(feature, m_seen[s]); misfit < minimum && !isTaken(matches, f, s)) {
                    minimum = misfit;
                    matches[f] = s;
                }
            }
        }
        return matches;
    }

    std::span<const Curve> m_features;
    std::span<const Curve> m_seen;
    double m_pixelSize;
    std::vector<std::vector<std::size_t>> m_candidates; ///< For each feature, the outlines of its form and size.
    Point m_centre;
    Point m_extent;
    double m_tolerance = 0;
    std::vector<Point> m_points; ///< A few of each feature's.
};

} // namespace

Location locate(std::span<const Curve> features, std::span<const Curve> seen, double pixelSize, bool isSymmetric)
{
    if (features.empty())
        return {};
    const Locator locator(features, seen, pixelSize);
    const std::vector<Placement> upright = locator.placements();
    if (upright.empty())
        return {};
    std::vector<Curve> mirrored(features.size());
    std::ranges::transform(features, mirrored.begin(), [](const Curve& feature) { return moved(feature, faceDown); });
    return locator.choose(upright, Locator(mirrored, seen, pixelSize).placements(), isSymmetric);
}

Location locateAt(const PartPose& pose, std::span<const Curve> features, std::span<const Curve> seen, double pixelSize)
{
    return Locator(features, seen, pixelSize).at(pose);
}

Curve moved(const Curve& outline, const Homography& motion)
{
    const auto* arc = std::get_if<EllipticArc>(&outline);
    if (arc == nullptr)
        return projected(outline, motion);
    EllipticArc turned = *arc;
    turned.centre = motion(arc->centre);
    const Point axis = motion.step(arc->centre, unitVector(arc->angleDeg));
    turned.angleDeg = toDegrees(std::atan2(axis.y, axis.x));
    if (motion.mirrors())
        turned.startDeg = -arc->startDeg - arc->sweepDeg;
    return turned;
}

} // namespace houghscope
