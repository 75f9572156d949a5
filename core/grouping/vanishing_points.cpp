// Pairs of long segments propose points, and every segment votes for those that it aims at. The winner is refined, its
// family is set aside, and the rest vote again (after Rother, 2002).
#include "core/curve.h"
#include "core/derived.h"
#include "core/evidence/significance.h"

#include <Eigen/Eigenvalues>

#include <algorithm>
#include <cmath>

namespace houghscope {
namespace {

constexpr std::size_t maxVoters = 800;
constexpr std::size_t proposerCount = 50;
constexpr std::size_t maxPoints = 6;
constexpr int minFamily = 3;
/// A segment aims at a point if that turns its ends by no more than so many pixels, and an angle that the scene itself
/// may be out by. Shorter ones than `minLength` aim at too much.
constexpr double endTolerance = 0.5;
constexpr double sceneTolerance = toRadians(0.7);
constexpr double minLength = 12;

using Vector = Eigen::Vector3d;

/// In units of the picture's size, from its middle.
struct Voter {
    Segment segment; ///< In pixels.
    Point middle;
    Point way;
    double tolerance = 0; ///< A sine.
    double weight = 0;    ///< How unlikely it is to aim at a given point by chance.

    Vector line() const { return {-way.y, way.x, cross(middle, way)}; }
    Point towards(const Vector& point) const { return Point{point.x(), point.y()} - point.z() * middle; }

    /// From 1 where it aims exactly down to 0.
    double agreement(const Vector& point) const
    {
        const Point to = towards(point);
        const double miss = cross(way, to) / tolerance;
        return std::max(0.0, 1 - miss * miss / std::max(dot(to, to), 1e-18));
    }
};

double votesFor(const Vector& point, std::span<const Voter> voters)
{
    double votes = 0;
    for (const Voter& voter : voters)
        votes += voter.weight * voter.agreement(point);
    return votes;
}

/// Least squares of the angles, with Tukey's weights.
Vector refined(Vector point, std::span<const Voter> voters)
{
    constexpr int rounds = 6;
    for (int round = 0; round < rounds; ++round) {
        Eigen::Matrix3d moments = Eigen::Matrix3d::Zero();
        for (const Voter& voter : voters) {
            const double weight =
                voter.agreement(point) / (voter.tolerance * std::max(length(voter.towards(point)), 0.01));
            moments += weight * weight * voter.line() * voter.line().transpose();
        }
        point = Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d>(moments).eigenvectors().col(0);
    }
    return point;
}

std::optional<Vector> winnerAmong(std::span<const Voter> voters)
{
    std::optional<Vector> best;
    double mostVotes = 0;
    for (std::size_t j = 1; j < std::min(voters.size(), proposerCount); ++j) {
        for (std::size_t i = 0; i < j; ++i) {
            // Pieces of one line meet anywhere along it.
            const Vector point = voters[i].line().cross(voters[j].line());
            if (const double votes = point.norm() > sceneTolerance ? votesFor(point.normalized(), voters) : 0;
                votes > mostVotes) {
                mostVotes = votes;
                best = point.normalized();
            }
        }
    }
    return best ? std::optional(refined(*best, voters)) : std::nullopt;
}

/// In a built scene the third direction is square to the other two, at whichever focal length makes those square.
std::optional<Vector> thirdOf(const Vector& first, const Vector& second, std::span<const Voter> voters)
{
    constexpr double shortestFocal = 0.5;
    constexpr int focalSteps = 30;
    constexpr double focalStep = 1.05;
    constexpr double maxCosine = 0.05;
    std::optional<Vector> best;
    for (int step = 0; step < focalSteps; ++step) {
        const Vector toRay(1, 1, shortestFocal * std::pow(focalStep, step));
        const Vector one = first.cwiseProduct(toRay).normalized();
        const Vector other = second.cwiseProduct(toRay).normalized();
        const Vector third = one.cross(other).cwiseQuotient(toRay).normalized();
        if (std::abs(one.dot(other)) <= maxCosine && votesFor(third, voters) > (best ? votesFor(*best, voters) : 0))
            best = third;
    }
    return best ? std::optional(refined(*best, voters)) : std::nullopt;
}

/// With its family, but as yet in the voters' units. `isSought` is whether the voters themselves proposed it.
VanishingPoint judged(const Vector& point, std::span<const Voter> voters, bool isSought)
{
    VanishingPoint one{point.x(), point.y(), point.z(), 0, {}};
    double expected = 0;
    for (const Voter& voter : voters) {
        expected += chanceOfDirection(voter.tolerance);
        if (voter.agreement(point) > 0)
            one.family.push_back(voter.segment);
    }
    // Any two lines meet.
    const auto count = static_cast<double>(voters.size());
    const double free = isSought ? 2 : 0;
    one.significance = minusLogTail({count - free, static_cast<double>(one.family.size()) - free, expected / count}) -
                       (isSought ? std::log10(count * (count - 1) / 2) : 0);
    return one;
}

Vector vectorOf(const VanishingPoint& point)
{
    return {point.x, point.y, point.w};
}

} // namespace

std::vector<VanishingPoint> vanishingPointsOf(std::span<const Segment> segments, Size frame)
{
    const Point middle{(frame.width - 1) / 2.0, (frame.height - 1) / 2.0};
    const double unit = std::max(frame.width, frame.height);
    std::vector<Voter> voters;
    for (const Segment& segment : segments) {
        const double tolerance = sceneTolerance + 2 * endTolerance / lengthOf(segment);
        if (lengthOf(segment) >= minLength)
            voters.push_back({segment, 1 / unit * (middleOf(segment) - middle), normalized(segment.to - segment.from),
                              tolerance, -std::log10(chanceOfDirection(tolerance))});
    }
    std::ranges::stable_sort(voters, {}, &Voter::tolerance);
    voters.resize(std::min(voters.size(), maxVoters));

    std::vector<VanishingPoint> found;
    while (const std::optional<Vector> point = found.size() < maxPoints ? winnerAmong(voters) : std::nullopt) {
        VanishingPoint one = judged(*point, voters, true);
        if (const auto third =
                found.size() == 2 ? thirdOf(vectorOf(found[0]), vectorOf(found[1]), voters) : std::nullopt)
            one = std::ranges::max(one, judged(*third, voters, false), {}, &VanishingPoint::significance);
        if (std::ssize(one.family) < minFamily || one.significance < 0)
            break;
        found.push_back(one);
        // What nearly aims at it would make a second point beside it.
        std::erase_if(voters, [&](Voter voter) {
            voter.tolerance *= 2;
            return voter.agreement(vectorOf(one)) > 0;
        });
    }
    for (VanishingPoint& one : found) {
        const Vector inPixels =
            Vector(unit * one.x + middle.x * one.w, unit * one.y + middle.y * one.w, one.w).normalized();
        const double sign = one.w < 0 ? -1 : 1;
        std::tie(one.x, one.y, one.w) = std::tuple(sign * inPixels.x(), sign * inPixels.y(), sign * inPixels.z());
    }
    std::ranges::stable_sort(found, std::greater{}, &VanishingPoint::significance);
    return found;
}

} // namespace houghscope
