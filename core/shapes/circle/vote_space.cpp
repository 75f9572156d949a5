#include "core/shapes/circle/kind.h"
#include "core/text.h"
#include "core/views.h"

#include <algorithm>

namespace houghscope {
namespace {

/// The radius at which edges that face this centre fill most of a circle.
double bestRadius(std::span<const EdgePoint> edges, Point centre, const CircleSpaceParams& range)
{
    const double smallest = range.radiusMin.value_or(2);
    std::vector<double> shares(static_cast<std::size_t>(range.radiusMax.value_or(500)) + 2);
    for (const EdgePoint& edge : edges) {
        const Point offset{edge.position.x - centre.x, edge.position.y - centre.y};
        const double radius = std::sqrt(offset.x * offset.x + offset.y * offset.y);
        const auto bin = static_cast<std::size_t>(std::lround(radius));
        if (radius >= smallest && bin < shares.size() &&
            std::abs(offset.x * edge.normal.x + offset.y * edge.normal.y) > 0.95 * radius)
            shares[bin] += 1 / radius;
    }
    return std::max(smallest, static_cast<double>(std::ranges::max_element(shares) - shares.begin()));
}

class CentreSpace final : public VoteSpace {
public:
    std::string_view key() const override { return "circle-votes"; }
    std::string_view label() const override { return "Circle votes"; }
    bool coversFrame() const override { return true; }
    bool hasLoci() const override { return true; }
    bool hasRadius() const override { return true; }

    std::string caption(const StageView& view) const override
    {
        return "x, y (px)" + (view.radius ? " at radius " + formatNumber(*view.radius) : "");
    }

    std::array<VoteAxis, 2> axes(const VoteView& /*votes*/) const override { return {{{"x", ""}, {"y", ""}}}; }

    std::optional<Point> peakOf(const Shape& shape, const VoteView& votes) const override
    {
        const auto& circle = std::get<Circle>(shape);
        const double radius = votes.view.radius.value_or(circle.radius);
        return std::abs(radius - circle.radius) <= std::max(2.0, 0.05 * radius) ? std::optional(circle.centre)
                                                                                : std::nullopt;
    }

    Shape shapeAt(Point cell, const VoteView& votes, std::span<const EdgePoint> edges) const override
    {
        const std::optional<double> chosen = votes.view.radius;
        return Circle{cell, chosen ? *chosen : bestRadius(edges, cell, votes.resolved.of<Circle>().space)};
    }

    /// At all radii it would be the whole plane.
    std::vector<Curve> locusOf(const EdgePoint& voter, const VoteView& votes) const override
    {
        if (const std::optional<double> radius = votes.view.radius)
            return {EllipticArc{voter.position, *radius}};
        return {};
    }

    /// The gradient method votes only along the normal; the classic one on every ring from the smallest to the largest.
    std::vector<Curve> votesOf(const EdgePoint& voter, const VoteView& votes) const override
    {
        const CircleSpaceParams& params = votes.resolved.of<Circle>().space;
        const double smallest = votes.view.radius.value_or(params.radiusMin.value_or(2));
        const double largest = votes.view.radius.value_or(params.radiusMax.value_or(smallest));
        std::vector<Curve> curves;
        if (params.method == CircleMethod::Classic || votes.view.isUndirected || voter.normal == Point{}) {
            curves.emplace_back(EllipticArc{voter.position, smallest});
            if (largest > smallest)
                curves.emplace_back(EllipticArc{voter.position, largest});
            return curves;
        }
        for (const auto& [sign, ruledOutBy] : {std::pair{1.0, Polarity::Dark}, {-1.0, Polarity::Bright}}) {
            if (params.polarity != ruledOutBy)
                curves.emplace_back(Segment{voter.position, voter.position + sign * largest * voter.normal});
        }
        return curves;
    }
};

} // namespace

const VoteSpace* CircleKind::voteSpace() const
{
    static const CentreSpace space;
    return &space;
}

} // namespace houghscope
