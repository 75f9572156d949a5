#include "core/shapes/line/vote_space.h"

#include "core/shapes/line/kind.h"
#include "core/views.h"
#include "kernels/common/tolerances.h"
#include "kernels/line/shared.h"

#include <algorithm>

namespace houghscope {
namespace {

/// Laid out as StageView says.
class LineSpace final : public VoteSpace {
public:
    std::string_view key() const override { return "line-votes"; }
    std::string_view label() const override { return "Line votes"; }
    bool coversFrame() const override { return false; }
    bool hasLoci() const override { return true; }
    std::string caption(const StageView& /*view*/) const override { return "θ across, ρ (px) down"; }

    std::array<VoteAxis, 2> axes(const VoteView& votes) const override
    {
        const LineSpaceParams& params = votes.resolved.of<Line>().space;
        const int zeroRow = rhoRows(votes.view, votes.frame, params, votes.cells.height).zero;
        return {{{"θ", "°", params.thetaMin, params.thetaStep, true},
                 {"ρ", " px", -zeroRow * params.rhoStep, params.rhoStep}}};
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

    std::vector<Curve> locusOf(const EdgePoint& voter, const VoteView& votes) const override
    {
        return sinusoid(voter.position, {}, votes);
    }

    std::vector<Curve> votesOf(const EdgePoint& voter, const VoteView& votes) const override
    {
        const bool isGated = votes.resolved.of<Line>().refine && !votes.view.isUndirected;
        return sinusoid(voter.position, isGated ? voter.normal : Point{}, votes);
    }

private:
    /// From cell to cell, so that it shows the resolution. Over the angles near `normal`, or all if that is zero.
    std::vector<Curve> sinusoid(Point position, Point normal, const VoteView& votes) const
    {
        constexpr int maxSteps = 360;
        const int steps = std::min(votes.cells.width, maxSteps);
        const Point pixel{std::round(position.x), std::round(position.y)};
        const std::array<VoteAxis, 2> space = axes(votes);
        const auto columnAt = [&](double step) { return votes.cells.width * step / steps - 0.5; };
        std::vector<Curve> curves;
        std::optional<Point> last;
        for (int step = 0; step < steps; ++step) {
            const Point direction = unitVector(space[0].at(columnAt(step + 0.5)));
            const double row = std::round(space[1].cellOf(dot(pixel, direction)));
            const Segment cell{{columnAt(step), row}, {columnAt(step + 1), row}};
            const bool votesHere = std::abs(cross(normal, direction)) <= LINE_VOTE_TURN;
            if (votesHere && last)
                curves.emplace_back(Segment{*last, cell.from});
            if (votesHere)
                curves.emplace_back(cell);
            last = votesHere ? std::optional(cell.to) : std::nullopt;
        }
        return curves;
    }
};

} // namespace

RhoRows rhoRows(const StageView& view, Size frame, const LineSpaceParams& space, int bins)
{
    if (!view.isCropped)
        return {(bins - 1) / 2, bins};
    // Rho is least for the top-right pixel, and at most the diagonal. Every accumulator has these rows.
    const auto rowsFor = [&](double rho) { return static_cast<int>(std::lround(rho / space.rhoStep)); };
    const int zero = rowsFor(frame.width - 1);
    return {zero, zero + 1 + rowsFor(std::hypot(frame.width - 1, frame.height - 1))};
}

const VoteSpace* LineKind::voteSpace() const
{
    static const LineSpace space;
    return &space;
}

} // namespace houghscope
