#include "core/geometry.h"
#include "core/shapes/arc/kind.h"
#include "core/views.h"

#include <algorithm>

namespace houghscope {
namespace {

/// The arc that bends as the edge nearest to the point does there.
Arc osculatingArc(std::span<const EdgePoint> edges, Point point, double minRadius)
{
    constexpr double halfLength = 12;
    constexpr double flattest = 1e-4;
    if (edges.empty())
        return arcOf(point, minRadius, 0, 360);
    const EdgePoint own =
        std::ranges::min(edges, {}, [&](const EdgePoint& edge) { return length(edge.position - point); });
    // The normal turns in proportion to the distance along the edge.
    double turns = 0;
    double squares = 1e-9;
    for (const EdgePoint& edge : edges) {
        const Point offset = edge.position - own.position;
        const double along = cross(own.normal, offset);
        if (length(offset) <= halfLength && dot(own.normal, edge.normal) > 0 &&
            std::abs(dot(own.normal + edge.normal, offset)) <= 2) {
            turns += along * cross(own.normal, edge.normal);
            squares += along * along;
        }
    }
    const Point outwards = std::copysign(1.0, turns) * own.normal;
    const double radius = 1 / std::max(std::abs(turns) / squares, flattest);
    const double halfSweep = std::min(toDegrees(halfLength / radius), 180.0);
    return arcOf(own.position - radius * outwards, radius, toDegrees(std::atan2(outwards.y, outwards.x)) - halfSweep,
                 2 * halfSweep);
}

/// Arcs have no accumulator. Their evidence is the pieces of edge from which they grow.
class PieceSpace final : public VoteSpace {
public:
    std::string_view key() const override { return "arc-pieces"; }
    std::string_view label() const override { return "Arc pieces"; }
    bool coversFrame() const override { return true; }
    std::string caption(const StageView& /*view*/) const override { return "x, y (px); degrees turned"; }
    std::array<VoteAxis, 2> axes(const VoteView& /*votes*/) const override { return {{{"x", ""}, {"y", ""}}}; }

    std::optional<Point> peakOf(const Shape& shape, const VoteView& /*votes*/) const override
    {
        return pointOnArc(std::get<Arc>(shape), 0.5);
    }

    Shape shapeAt(Point cell, const VoteView& votes, std::span<const EdgePoint> edges) const override
    {
        return osculatingArc(edges, cell, votes.resolved.of<Arc>().radiusMin);
    }

    std::vector<Curve> votesOf(const EdgePoint& voter, const VoteView& /*votes*/) const override
    {
        const Point along = 4 * perpendicular(voter.normal);
        return {Segment{voter.position - along, voter.position + along}};
    }
};

} // namespace

const VoteSpace* ArcKind::voteSpace() const
{
    static const PieceSpace space;
    return &space;
}

} // namespace houghscope
