#include "core/shapes/vote_space.h"
#include "core/shapes/line/kind.h"

namespace houghscope {
namespace {

/// Laid out as StageView says.
class LineSpace final : public VoteSpace {
public:
    std::string_view key() const override { return "line-votes"; }
    std::string_view label() const override { return "Line votes"; }
    bool coversFrame() const override { return false; }
    std::string caption(const StageView& /*view*/) const override { return "θ across, ρ (px) down"; }

    std::array<VoteAxis, 2> axes(const VoteView& votes) const override
    {
        const LineSpaceParams& params = votes.resolved.lineSpace;
        const int zeroRow = (votes.cells.height - 1) / 2;
        return {
            {{"θ", "°", params.thetaMin, params.thetaStep}, {"ρ", " px", -zeroRow * params.rhoStep, params.rhoStep}}};
    }

    std::optional<Point> peakOf(const Shape& shape, const VoteView& votes) const override
    {
        const auto& line = std::get<Line>(shape);
        const auto [theta, rho] = axes(votes);
        return Point{theta.cellOf(line.thetaDeg), rho.cellOf(line.rho)};
    }

    Shape shapeAt(Point cell, const VoteView& votes, std::span<const EdgePoint> /*edges*/) const override
    {
        const auto [theta, rho] = axes(votes);
        return Line{rho.at(cell.y), theta.at(cell.x)};
    }

    /// The pixel's sinusoid.
    std::vector<Curve> votesOf(const EdgePoint& voter, const VoteView& votes) const override
    {
        constexpr int steps = 180;
        const Point pixel{std::round(voter.position.x), std::round(voter.position.y)};
        const std::array<VoteAxis, 2> space = axes(votes);
        const auto voteAt = [&](int step) {
            const double column = votes.cells.width * static_cast<double>(step) / steps - 0.5;
            return Point{column, space[1].cellOf(dot(pixel, unitVector(space[0].at(column))))};
        };
        std::vector<Curve> curves(steps);
        for (int step = 0; step < steps; ++step)
            curves[step] = Segment{voteAt(step), voteAt(step + 1)};
        return curves;
    }
};

} // namespace

const VoteSpace* LineKind::voteSpace() const
{
    static const LineSpace space;
    return &space;
}

} // namespace houghscope
