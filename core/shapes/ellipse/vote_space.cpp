#include "core/geometry.h"
#include "core/shapes/ellipse/kind.h"
#include "core/views.h"

#include <algorithm>
#include <map>

namespace houghscope {
namespace {

/// The ellipse about this centre that most edges lie on. For each trial axis ratio and direction, an edge that faces
/// the right way gives a size.
Ellipse bestEllipse(std::span<const EdgePoint> edges, Point centre, const KindParams<Ellipse>& range)
{
    constexpr std::size_t nearestEdges = 4000;
    constexpr int ratioSteps = 12;
    constexpr int angleStep = 10;
    constexpr double sizeStep = 0.05; // Of the logarithm.
    std::vector<EdgePoint> near(std::min(edges.size(), nearestEdges));
    std::ranges::partial_sort_copy(edges, near, [&](const EdgePoint& one, const EdgePoint& other) {
        return length(one.position - centre) < length(other.position - centre);
    });

    Ellipse best = ellipseOf(centre, range.axisMin, range.axisMin, 0);
    double bestShare = 0;
    for (int step = 0; step <= ratioSteps; ++step) {
        const double ratio = std::pow(range.ratioMin, 1.0 * step / ratioSteps);
        for (int angle = 0; angle < (step == 0 ? 1 : 180); angle += angleStep) {
            const Point major = unitVector(angle);
            std::map<long, int> counts;
            for (const EdgePoint& edge : near) {
                const Point round{dot(major, edge.position - centre), cross(major, edge.position - centre) / ratio};
                const Point normal = round.x * major + round.y / ratio * perpendicular(major);
                const double a = length(round);
                if (a * ratio >= range.axisMin && std::abs(cross(normal, edge.normal)) < 0.2 * length(normal))
                    ++counts[std::lround(std::log(a) / sizeStep)];
            }
            for (const auto& [size, count] : counts) {
                const double a = std::exp(static_cast<double>(size) * sizeStep);
                if (const double share = count / (a * (1 + ratio)); share > bestShare) {
                    bestShare = share;
                    best = ellipseOf(centre, a, a * ratio, angle);
                }
            }
        }
    }
    return best;
}

class SeedSpace final : public VoteSpace {
public:
    std::string_view key() const override { return "ellipse-votes"; }
    std::string_view label() const override { return "Ellipse votes"; }
    bool coversFrame() const override { return true; }
    std::string caption(const StageView& /*view*/) const override { return "x, y (px)"; }
    std::array<VoteAxis, 2> axes(const VoteView& /*votes*/) const override { return {{{"x", ""}, {"y", ""}}}; }

    std::optional<Point> peakOf(const Shape& shape, const VoteView& /*votes*/) const override
    {
        return std::get<Ellipse>(shape).centre;
    }

    Shape shapeAt(Point cell, const VoteView& votes, std::span<const EdgePoint> edges) const override
    {
        return bestEllipse(edges, cell, votes.resolved.of<Ellipse>());
    }

    /// An edge votes only as part of its piece, which the view shows along its tangent.
    std::vector<Curve> votesOf(const EdgePoint& voter, const VoteView& /*votes*/) const override
    {
        const Point along = 4 * perpendicular(voter.normal);
        return {Segment{voter.position - along, voter.position + along}};
    }
};

} // namespace

const VoteSpace* EllipseKind::voteSpace() const
{
    static const SeedSpace space;
    return &space;
}

} // namespace houghscope
