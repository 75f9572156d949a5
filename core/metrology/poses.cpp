#include "core/metrology/poses.h"

#include "core/curve.h"
#include "core/geometry/least_squares.h"

#include <algorithm>

namespace houghscope {
namespace {

/// Sines: of the least angle at which two lines fix a point, and of the most by which that angle may be off.
constexpr double minCorner = 0.3;
constexpr double maxSkew = 0.1;

Point along(const Segment& segment)
{
    return segment.to - segment.from;
}

/// Turns the direction `from` into `to`, and takes `point` to `target`.
RigidMotion aligning(Point from, Point to, Point point, Point target)
{
    RigidMotion motion{normalized({dot(from, to), cross(from, to)}), {}};
    motion.shift = target - motion.turned(point);
    return motion;
}

} // namespace

Curve RigidMotion::operator()(const Curve& curve) const
{
    if (const auto* segment = std::get_if<Segment>(&curve))
        return Segment{(*this)(segment->from), (*this)(segment->to)};
    EllipticArc arc = std::get<EllipticArc>(curve);
    arc.centre = (*this)(arc.centre);
    return arc;
}

double baseline(const Curve& one, const Curve& other)
{
    const auto* a = std::get_if<Segment>(&one);
    const auto* b = std::get_if<Segment>(&other);
    if (a == nullptr && b == nullptr)
        return length(middleOf(one) - middleOf(other));
    if (a == nullptr || b == nullptr)
        return lengthOf(a != nullptr ? *a : *b);
    const bool cornered = std::abs(cross(normalized(along(*a)), normalized(along(*b)))) >= minCorner;
    return cornered ? std::min(lengthOf(*a), lengthOf(*b)) : 0;
}

void addPoses(const Pairing& one, const Pairing& other, double tolerance, std::vector<RigidMotion>& poses)
{
    const auto* line = std::get_if<Segment>(&one.feature);
    const auto* otherLine = std::get_if<Segment>(&other.feature);
    if (line == nullptr && otherLine != nullptr) {
        addPoses(other, one, tolerance, poses);
        return;
    }

    const Point nominal = middleOf(other.feature);
    const Point seen = middleOf(other.seen);
    if (line == nullptr) {
        const Point from = middleOf(one.feature) - nominal;
        const Point to = middleOf(one.seen) - seen;
        if (std::abs(length(from) - length(to)) <= tolerance)
            poses.push_back(aligning(from, to, nominal + 0.5 * from, seen + 0.5 * to));
        return;
    }
    const auto& edge = std::get<Segment>(one.seen);
    for (const Point way : {along(edge), -1 * along(edge)}) {
        if (otherLine == nullptr) {
            const RigidMotion pose = aligning(along(*line), way, nominal, seen);
            if (std::abs(cross(normalized(way), pose(line->from) - edge.from)) <= tolerance)
                poses.push_back(pose);
            continue;
        }
        const auto& otherEdge = std::get<Segment>(other.seen);
        const auto corner = crossing(*line, *otherLine);
        const auto seenCorner = crossing(edge, otherEdge);
        if (!corner || !seenCorner)
            return;
        const RigidMotion pose = aligning(along(*line), way, *corner, *seenCorner);
        if (std::abs(cross(pose.turned(normalized(along(*otherLine))), normalized(along(otherEdge)))) <= maxSkew)
            poses.push_back(pose);
    }
}

void addPoses(const Pairing& only, std::vector<RigidMotion>& poses)
{
    const auto* line = std::get_if<Segment>(&only.feature);
    if (line == nullptr) {
        poses.push_back({{1, 0}, middleOf(only.seen) - middleOf(only.feature)});
        return;
    }
    for (const double way : {1, -1})
        poses.push_back(
            aligning(along(*line), way * along(std::get<Segment>(only.seen)), middleOf(*line), middleOf(only.seen)));
}

RigidMotion refined(const RigidMotion& pose, std::span<const Pairing> pairings, double extent)
{
    const Point pivot = pose(middleOf(pairings.front().feature));
    LeastSquares problem(3);
    const auto pull = [&](Point nominal, Point target, Point way) {
        const Point at = pose(nominal);
        problem.add({way.x, way.y, cross(at - pivot, way) / extent}, dot(target - at, way));
    };
    for (const auto& [feature, seen] : pairings) {
        if (const auto* line = std::get_if<Segment>(&feature)) {
            const CurvePoint edge = pointOn(seen, 0.5);
            pull(line->from, edge.position, edge.normal);
            pull(line->to, edge.position, edge.normal);
        } else {
            pull(middleOf(feature), middleOf(seen), {1, 0});
            pull(middleOf(feature), middleOf(seen), {0, 1});
        }
    }
    // Whatever the features leave free, such as a washer's turn, stays as it is.
    constexpr double damping = 1e-3;
    problem.add({damping, 0, 0}, 0);
    problem.add({0, damping, 0}, 0);
    problem.add({0, 0, damping}, 0);
    const auto solution = problem.solve();
    if (!solution)
        return pose;
    const auto& change = solution->values;
    const RigidMotion step = aligning({1, 0}, {1, change[2] / extent}, pivot, pivot + Point{change[0], change[1]});
    return {step.turned(pose.axis), step(pose.shift)};
}

} // namespace houghscope
