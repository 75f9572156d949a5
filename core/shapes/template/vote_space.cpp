#include "core/geometry/edge_index.h"
#include "core/shapes/template/kind.h"
#include "core/views.h"

#include <algorithm>
#include <cmath>

namespace houghscope {
namespace {

/// The outline's pixels, a few dozen of them.
std::vector<EdgePoint> votersOf(const LearntOutline& outline)
{
    constexpr std::size_t count = 60;
    const std::vector<EdgePoint> points = pointsOf(outline.chains);
    std::vector<EdgePoint> voters(std::min(count, points.size()));
    for (std::size_t i = 0; i < voters.size(); ++i) {
        voters[i] = points[i * points.size() / voters.size()];
        voters[i].position = voters[i].position - outline.hub;
    }
    return voters;
}

double usualScaleOf(const Params& params)
{
    return std::sqrt(params.of<Match>().scales.from * params.of<Match>().scales.to);
}

class PoseSpace final : public VoteSpace {
public:
    std::string_view key() const override { return "template-votes"; }
    std::string_view label() const override { return "Template votes"; }
    bool coversFrame() const override { return true; }
    std::string caption(const StageView& /*view*/) const override { return "x, y (px), at the best angle"; }
    std::array<VoteAxis, 2> axes(const VoteView& /*votes*/) const override { return {{{"x", ""}, {"y", ""}}}; }

    std::optional<Point> peakOf(const Shape& shape, const VoteView& votes) const override
    {
        const auto& match = std::get<Match>(shape);
        const LearntOutline* outline = learntOutlineOf(match, votes.resolved);
        return match.centre +
               match.scale * turned(outline != nullptr ? outline->hub : Point(), unitVector(match.angleDeg));
    }

    /// The template and the angle that the most edges agree with.
    Shape shapeAt(Point cell, const VoteView& votes, std::span<const EdgePoint> edges) const override
    {
        constexpr int angleStep = 3;
        constexpr double voterShare = 0.06;
        const EdgeIndex index(edges, votes.frame);
        const double scale = usualScaleOf(votes.resolved);
        Match best{cell, 0, scale, 1};
        for (int model = 0; const auto& outline : votes.resolved.of<Match>().outlines) {
            const std::vector<EdgePoint> voters = votersOf(*outline);
            double radius = 0;
            for (const EdgePoint& voter : voters)
                radius = std::max(radius, scale * length(voter.position + outline->hub));
            for (int angle = 0; angle < 360; angle += angleStep) {
                const Homography place = Homography::similarity(scale, angle, cell);
                const auto hits = std::ranges::count_if(voters, [&](const EdgePoint& voter) {
                    return index.hasEdgeAlong(projected(voter, place), std::max(sameOutline, voterShare * radius));
                });
                if (const double score = static_cast<double>(hits) / static_cast<double>(voters.size());
                    score > best.score || best.model < 0)
                    best = {place(-1 * outline->hub), 1.0 * angle, scale, radius, score, 2 * radius, model};
            }
            ++model;
        }
        return best;
    }

    /// An edge may be any point of the outline, turned so that their normals agree: a dot for each.
    std::vector<Curve> votesOf(const EdgePoint& voter, const VoteView& votes) const override
    {
        std::vector<Curve> dots;
        for (const auto& outline : votes.resolved.of<Match>().outlines) {
            for (const EdgePoint& point : votersOf(*outline)) {
                const Point turn{dot(point.normal, voter.normal), cross(point.normal, voter.normal)};
                const Point arm = usualScaleOf(votes.resolved) * turned(point.position, turn);
                dots.emplace_back(EllipticArc{voter.position - arm, 0.5});
                dots.emplace_back(EllipticArc{voter.position + arm, 0.5});
            }
        }
        return dots;
    }
};

} // namespace

const VoteSpace* TemplateKind::voteSpace() const
{
    static const PoseSpace space;
    return &space;
}

} // namespace houghscope
