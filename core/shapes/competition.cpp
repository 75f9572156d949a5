#include "core/shapes/competition.h"

#include "core/geometry/point_math.h"
#include "core/shapes/claims.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace houghscope {
namespace {

bool isStraight(const Contender& contender)
{
    return std::holds_alternative<Segment>(contender.outline);
}

/// Roughly where the standing curves lie. Straight outlines elsewhere, which are most, have nothing to win or lose.
class CurveGround {
public:
    CurveGround(std::span<Contender* const> contenders, Size frame)
        : m_perPixel(1.0 * side / std::max(frame.width, frame.height))
    {
        for (const Contender* one : contenders) {
            if (one->rejection || isStraight(*one))
                continue;
            const PreparedOutline outline(*one);
            const auto [columns, top, bottom] =
                cellsOf(outline.hub - outline.halfBox, outline.hub + outline.halfBox, one->reach);
            for (int row = top; row <= bottom; ++row)
                m_rows[row] |= columns;
        }
    }

    bool touches(const Segment& segment, double reach) const
    {
        const auto [columns, top, bottom] = cellsOf(segment.from, segment.to, reach);
        const std::uint64_t taken = std::reduce(&m_rows[top], &m_rows[bottom], m_rows[bottom], std::bit_or{});
        return (taken & columns) != 0;
    }

private:
    static constexpr int side = 64;
    struct Cells {
        std::uint64_t columns;
        int top;
        int bottom;
    };

    Cells cellsOf(Point corner, Point opposite, double margin) const
    {
        const auto cell = [this](double at) { return static_cast<int>(std::clamp(at * m_perPixel, 0.0, side - 1.0)); };
        const int left = cell(std::min(corner.x, opposite.x) - margin);
        const int right = cell(std::max(corner.x, opposite.x) + margin);
        return {(std::uint64_t{2} << right) - (std::uint64_t{1} << left), cell(std::min(corner.y, opposite.y) - margin),
                cell(std::max(corner.y, opposite.y) + margin)};
    }

    double m_perPixel;
    std::array<std::uint64_t, side> m_rows{};
};

/// Rejects each curve that is mostly the outline of those before it.
void rejectRepeats(std::span<Contender* const> curves, double leastSignificance, Size frame)
{
    Claims claims(frame, curves.size());
    for (Contender* curve : curves) {
        if (curve->rejection)
            continue;
        const PreparedOutline outline(*curve);
        if (std::popcount(claims.unclaimed(outline)) > curve->leastOwnShare * std::popcount(curve->supported))
            claims.add(outline);
        else
            curve->rejection = {"significance", unclaimedSignificance, -curve->searchCost, leastSignificance};
    }
}

/// A shape with more freedom fits at least as well as a simpler one, so significance cannot choose between kinds.
void applyPrecedence(std::span<Contender* const> surestFirst, double leastSignificance, Size frame)
{
    std::vector<Contender*> curves;
    KindSet present;
    for (Contender* one : surestFirst) {
        if (!isStraight(*one)) {
            curves.push_back(one);
            present.set(one->shape.index());
        }
    }
    if (present.count() < 2)
        return;
    // A poor oval that hops between round outlines must first lose to those of its own kind.
    std::vector<Contender*> general;
    std::ranges::copy_if(curves, std::back_inserter(general), [](const Contender* one) {
        return one->precedence == Precedence::Needed || one->precedence == Precedence::Spare;
    });
    rejectRepeats(general, leastSignificance, frame);
    std::ranges::stable_sort(curves, {}, &Contender::precedence);
    rejectRepeats(curves, leastSignificance, frame);
}

/// Rejects those that are not sure enough even alone, and gives the rest of those that take part, surest first.
std::vector<Contender*> qualify(std::span<std::vector<Contender>> kinds, double leastSignificance)
{
    std::vector<Contender*> order;
    for (std::vector<Contender>& contenders : kinds) {
        const std::ptrdiff_t before = std::ssize(order);
        for (Contender& one : contenders) {
            if (one.rejection || one.supported == 0)
                continue;
            if (one.significance < leastSignificance)
                one.rejection = {"significance", "significance", one.significance, leastSignificance};
            else
                order.push_back(&one);
        }
        std::ranges::inplace_merge(order, order.begin() + before, std::greater{}, &Contender::significance);
    }
    const auto open =
        std::ranges::stable_partition(order, [](const Contender* one) { return one->exactness.has_value(); });
    std::ranges::stable_sort(order.begin(), open.begin(), std::greater{}, &Contender::exactness);
    return order;
}

} // namespace

void compete(std::span<std::vector<Contender>> kinds, double leastSignificance, Size frame)
{
    std::vector<Contender*> order = qualify(kinds, leastSignificance);
    if (std::ranges::all_of(order, [](const Contender* one) { return isStraight(*one); }))
        return;
    applyPrecedence(order, leastSignificance, frame);
    const CurveGround ground(order, frame);
    std::erase_if(order, [&](const Contender* one) {
        return one->rejection || (isStraight(*one) && !ground.touches(std::get<Segment>(one->outline), one->reach));
    });
    Claims claims(frame, order.size());
    for (Contender* one : order) {
        Contender& contender = *one;
        const PreparedOutline outline(contender);
        const double share =
            static_cast<double>(std::popcount(claims.unclaimed(outline))) / std::popcount(contender.supported);
        const double left = share * (contender.significance + contender.searchCost) - contender.searchCost;
        // What is mostly another's outline is that shape again, however much evidence the two share.
        if (share <= contender.leastOwnShare)
            contender.rejection = {"significance", unclaimedSignificance, std::min(left, -contender.searchCost),
                                   leastSignificance};
        else if (share < 1 && left < leastSignificance)
            contender.rejection = {"significance", unclaimedSignificance, left, leastSignificance};
        else
            claims.add(outline);
    }
}

} // namespace houghscope
