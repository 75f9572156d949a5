#include "core/shapes/competition.h"

#include "core/shapes/claims.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace houghscope {
namespace {

bool isStraight(const Contender& contender)
{
    return std::holds_alternative<Segment>(contender.outline);
}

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
    return order;
}

} // namespace

void compete(std::span<std::vector<Contender>> kinds, double leastSignificance, Size frame)
{
    const std::vector<Contender*> order = qualify(kinds, leastSignificance);
    if (std::ranges::all_of(order, [](const Contender* one) { return isStraight(*one); }))
        return;
    applyPrecedence(order, leastSignificance, frame);
    Claims claims(frame, order.size());
    for (Contender* one : order) {
        Contender& contender = *one;
        if (contender.rejection)
            continue;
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
