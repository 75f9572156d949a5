#include "core/shapes/line/stroke_sides.h"

#include "kernels/common/tolerances.h"

#include <optional>

namespace houghscope {
namespace {

/// Where two lines run beside each other, on average; nothing unless that is along much of the first.
std::optional<Point> meetingPoint(const FittedLine& line, const FittedLine& other)
{
    double shared = 0;
    Point sum;
    line.forEachSection([&](Point middle, double support) {
        const double both = std::min<double>(support, other.sections[other.sectionAt(middle)]);
        shared += both;
        sum = sum + both * middle;
    });
    return shared < MINORITY * line.support ? std::nullopt : std::optional(1 / shared * sum);
}

} // namespace

StrokeSides::StrokeSides(const std::vector<FittedLine>& edges, double width)
    : m_edges(edges)
    , m_neighbours(edges.size())
{
    for (const FittedLine& edge : edges) {
        const int sector = sectorOf(-1 * edge.normal);
        for (int near = sector - 1; near <= sector + 1 && edge.isOneSided; ++near)
            m_facing.at((near + sectors) % sectors).push_back(&edge);
    }
    for (std::size_t i = 0; i < edges.size(); ++i) {
        if (edges[i].isOneSided && width > 0)
            m_neighbours[i] = neighbours(edges[i], width);
    }
}

int StrokeSides::sectorOf(Point normal)
{
    // Runs from 0 to 4 round the circle, and never faster than the angle in radians.
    const double share = normal.x / (std::abs(normal.x) + std::abs(normal.y));
    return static_cast<int>((normal.y >= 0 ? 1 - share : 3 + share) / 4 * sectors) % sectors;
}

std::array<StrokeSides::Facing, 2> StrokeSides::neighbours(const FittedLine& edge, double width) const
{
    const Point middle = edge.middle();
    std::array<Facing, 2> nearest;
    for (const FittedLine* side : m_facing.at(sectorOf(edge.normal))) {
        if (std::abs(side->distanceTo(middle)) > width + 1 || side->support < MINORITY * edge.support ||
            std::abs(cross(side->normal, edge.normal)) > FINEST_TURN)
            continue;
        // A fit that slants across close strokes is no side of any.
        if (side->distanceTo(edge.ends.from) * side->distanceTo(edge.ends.to) < 0)
            continue;
        const double offset = side->distanceTo(middle);
        Facing& facing = nearest.at(offset > 0 ? 1 : 0);
        // Of fits to the same edge, the strongest is kept.
        if (facing.side != nullptr && std::abs(offset) > facing.distance - 1)
            continue;
        if (const auto point = meetingPoint(edge, *side); point && std::abs(side->distanceTo(*point)) < width)
            facing = {side, *point, std::abs(side->distanceTo(*point))};
    }
    return nearest;
}

int StrokeSides::countFrom(const FittedLine* next, bool isBrighter) const
{
    int count = 0;
    // Fits that fan out could lead round in a circle.
    for (; next != nullptr && count < std::ssize(m_edges); ++count) {
        isBrighter = !isBrighter;
        next = m_neighbours[next - m_edges.data()].at(isBrighter ? 1 : 0).side;
    }
    return count;
}

FittedLine StrokeSides::centred(const FittedLine& edge) const
{
    const auto& [darker, brighter] = m_neighbours[&edge - m_edges.data()];
    // Among close strokes the gaps look like strokes too. Only one choice leaves no edge of the row without a partner.
    const bool suitsDarker = countFrom(darker.side, false) % 2 == 1;
    const bool suitsBrighter = countFrom(brighter.side, true) % 2 == 1;
    const bool isBrighterNearer =
        darker.side == nullptr || (brighter.side != nullptr && brighter.distance < darker.distance);
    const bool takesBrighter = suitsDarker != suitsBrighter ? suitsBrighter : isBrighterNearer;
    const auto& [partner, meeting, distance] = takesBrighter ? brighter : darker;
    FittedLine line = edge;
    if (partner != nullptr)
        line.moveTo(meeting - partner->distanceTo(meeting) / 2 * partner->normal,
                    normalized(edge.support * edge.normal - partner->support * partner->normal));
    return line;
}

} // namespace houghscope
