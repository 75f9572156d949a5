#include "core/evidence/junctions.h"

#include "core/evidence/strokes.h"
#include "core/geometry.h"
#include "core/geometry/point_grid.h"
#include "kernels/common/tolerances.h"

#include <ranges>

namespace houghscope {
namespace {

/// The ends of the standing straight outlines, two for each.
struct StraightEnds {
    std::vector<Proposal*> owners;
    std::vector<Point> points;
};

StraightEnds straightEnds(std::span<std::vector<Proposal>> kinds)
{
    StraightEnds ends;
    for (Proposal& one : std::views::join(kinds)) {
        const auto* segment = std::get_if<Segment>(&one.outline);
        if (segment != nullptr && !one.rejection && !kindOf(one.shape).isUnbounded) {
            ends.owners.push_back(&one);
            ends.points.insert(ends.points.end(), {segment->from, segment->to});
        }
    }
    return ends;
}

bool isOpenBend(const Proposal& one)
{
    const auto* arc = std::get_if<EllipticArc>(&one.outline);
    return arc != nullptr && !one.rejection && arc->sweepDeg < 360 && arc->a == arc->b;
}

void reshape(Proposal& one)
{
    one.shape = kindOf(one.shape).withOutline(one.shape, one.outline);
}

/// `side` is -1 for the start of the bend and 1 for its end.
void joinEnd(Proposal& bend, double side, const StraightEnds& ends, const PointGrid& grid)
{
    auto& arc = std::get<EllipticArc>(bend.outline);
    const CurvePoint end = pointOn(bend.outline, (side + 1) / 2);
    const double overrun = tangentOverrun(arc.a);
    bool isJoined = false;
    grid.forEachNear(end.position, 2 * overrun, [&](std::size_t index) {
        Proposal& straight = *ends.owners[index / 2];
        auto& segment = std::get<Segment>(straight.outline);
        Point& near = index % 2 == 0 ? segment.from : segment.to;
        const Point far = index % 2 == 0 ? segment.to : segment.from;
        const Point onwards = normalized(far - near);
        const Point outwards = -side * perpendicular(onwards);
        const Point touch = near + dot(arc.centre - near, onwards) * onwards;
        const double turnDeg = toDegrees(std::atan2(cross(end.normal, outwards), dot(end.normal, outwards)));
        const double sweepDeg = arc.sweepDeg + side * turnDeg;
        if (isJoined || std::abs(dot(touch - arc.centre, outwards) - arc.a) > bend.tolerance ||
            length(near - touch) > overrun || length(end.position - touch) > overrun ||
            2 * dot(far - touch, onwards) < lengthOf(segment) || 2 * sweepDeg < arc.sweepDeg || sweepDeg >= 360)
            return;
        isJoined = true;
        near = touch;
        arc.startDeg += side < 0 ? turnDeg : 0;
        arc.sweepDeg = sweepDeg;
        reshape(straight);
        reshape(bend);
    });
}

} // namespace

double tangentOverrun(double radius)
{
    return std::sqrt(2 * radius * WIDE_TOLERANCE) + WIDE_TOLERANCE;
}

void joinTangents(std::span<std::vector<Proposal>> kinds, Size frame)
{
    std::vector<Proposal*> bends;
    for (Proposal& one : std::views::join(kinds)) {
        if (isOpenBend(one))
            bends.push_back(&one);
    }
    if (bends.empty())
        return;
    const StraightEnds ends = straightEnds(kinds);
    const PointGrid grid(ends.points, frame);
    for (Proposal* bend : bends) {
        joinEnd(*bend, -1, ends, grid);
        joinEnd(*bend, 1, ends, grid);
    }
}

} // namespace houghscope
