#include "core/evidence/competition.h"

#include "core/evidence/claims.h"
#include "core/evidence/significance.h"
#include "core/geometry.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace houghscope {
namespace {

bool isStraight(const Proposal& proposal)
{
    return std::holds_alternative<Segment>(proposal.outline);
}

/// Such a one waits for all that are sure, or lowering the significance would let it take their edges.
bool isDoubtful(const Proposal& proposal)
{
    static const double usualMin = minSignificance({});
    return proposal.significance < usualMin;
}

/// Roughly where the standing curves lie. Straight outlines elsewhere, which are most, have nothing to win or lose.
class CurveGround {
public:
    CurveGround(std::span<Proposal* const> proposals, Size frame)
        : m_perPixel(1.0 * side / std::max(frame.width, frame.height))
    {
        for (const Proposal* one : proposals) {
            if (one->rejection || isStraight(*one))
                continue;
            const PreparedOutline outline(*one);
            const auto [columns, top, bottom] =
                cellsOf(outline.hub - outline.halfBox, outline.hub + outline.halfBox, one->tolerance);
            for (int row = top; row <= bottom; ++row)
                m_rows[row] |= columns;
        }
    }

    bool touches(const Segment& segment, double tolerance) const
    {
        const auto [columns, top, bottom] = cellsOf(segment.from, segment.to, tolerance);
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
void rejectRepeats(std::span<Proposal* const> curves, double minSignificance, Size frame)
{
    Claims claims(frame, curves.size());
    for (Proposal* curve : curves) {
        if (curve->rejection)
            continue;
        const PreparedOutline outline(*curve);
        if (std::popcount(claims.unclaimed(outline)) > curve->minOwnShare * std::popcount(curve->supported))
            claims.add(outline);
        else
            curve->rejection = {"significance", unclaimedSignificance, -curve->searchCost, minSignificance};
    }
}

/// A shape with more freedom fits at least as well as a simpler one, so significance cannot choose between kinds.
void applyPrecedence(std::span<Proposal* const> surestFirst, double minSignificance, Size frame)
{
    std::vector<Proposal*> curves;
    KindSet present;
    for (Proposal* one : surestFirst) {
        if (!isStraight(*one)) {
            curves.push_back(one);
            present.set(one->shape.index());
        }
    }
    if (present.count() < 2)
        return;
    std::ranges::stable_sort(curves, {},
                             [](const Proposal* one) { return std::pair(isDoubtful(*one), one->precedence); });
    rejectRepeats(curves, minSignificance, frame);
}

/// Rejects those that are not sure enough even alone, and gives the rest of those that take part, surest first.
std::vector<Proposal*> qualify(std::span<std::vector<Proposal>> kinds, double minSignificance)
{
    std::vector<Proposal*> order;
    for (std::vector<Proposal>& proposals : kinds) {
        const std::ptrdiff_t before = std::ssize(order);
        for (Proposal& one : proposals) {
            if (one.rejection || one.supported == 0)
                continue;
            if (one.significance < minSignificance)
                one.rejection = {"significance", "significance", one.significance, minSignificance};
            else
                order.push_back(&one);
        }
        std::ranges::inplace_merge(order, order.begin() + before, std::greater{}, &Proposal::significance);
    }
    const auto open =
        std::ranges::stable_partition(order, [](const Proposal* one) { return one->exactness && !isDoubtful(*one); });
    std::ranges::stable_sort(order.begin(), open.begin(), std::greater{}, &Proposal::exactness);
    return order;
}

} // namespace

void compete(std::span<std::vector<Proposal>> kinds, double minSignificance, Size frame)
{
    std::vector<Proposal*> order = qualify(kinds, minSignificance);
    if (std::ranges::all_of(order, [](const Proposal* one) { return isStraight(*one); }))
        return;
    applyPrecedence(order, minSignificance, frame);
    const CurveGround ground(order, frame);
    std::erase_if(order, [&](const Proposal* one) {
        return one->rejection || (isStraight(*one) && !ground.touches(std::get<Segment>(one->outline), one->tolerance));
    });
    Claims claims(frame, order.size());
    for (Proposal* one : order) {
        Proposal& proposal = *one;
        const PreparedOutline outline(proposal);
        const double share =
            static_cast<double>(std::popcount(claims.unclaimed(outline))) / std::popcount(proposal.supported);
        const double left = share * (proposal.significance + proposal.searchCost) - proposal.searchCost;
        // What is mostly another's outline is that shape again, however much evidence the two share.
        if (share <= proposal.minOwnShare)
            proposal.rejection = {"significance", unclaimedSignificance, std::min(left, -proposal.searchCost),
                                  minSignificance};
        else if (share < 1 && left < minSignificance)
            proposal.rejection = {"significance", unclaimedSignificance, left, minSignificance};
        else
            claims.add(outline);
    }
}

} // namespace houghscope
