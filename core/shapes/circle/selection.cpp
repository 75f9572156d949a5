#include "core/shapes/circle/selection.h"

#include "core/geometry.h"
#include "core/geometry/point_grid.h"

#include <algorithm>

namespace houghscope {
namespace {

// Centres this share of the larger radius apart are nearly the same.
constexpr double nestedTolerance = 0.2;

const Circle& circleOf(const Candidate& candidate)
{
    return std::get<Circle>(candidate.shape);
}

std::vector<Candidate*> standingOf(std::span<Proposal> candidates)
{
    std::vector<Candidate*> standing;
    for (Candidate& candidate : candidates) {
        if (!candidate.rejection)
            standing.push_back(&candidate);
    }
    return standing;
}

/// Calls `meet` for each candidate and each later one whose centre is within tolerance(circle), while both still stand.
template <typename Tolerance, typename Meet>
void forEachPair(const std::vector<Candidate*>& candidates, Size frame, const Tolerance& tolerance, const Meet& meet)
{
    std::vector<Point> centres(candidates.size());
    std::ranges::transform(candidates, centres.begin(), [](const Candidate* one) { return circleOf(*one).centre; });
    const PointGrid grid(centres, frame);
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        const double limit = candidates[i]->rejection ? 0 : tolerance(circleOf(*candidates[i]));
        grid.forEachNear(centres[i], limit, [&](std::size_t j) {
            const double apart = length(centres[j] - centres[i]);
            if (j > i && apart < limit && !candidates[i]->rejection && !candidates[j]->rejection)
                meet(*candidates[i], *candidates[j], apart);
        });
    }
}

} // namespace

bool wantsBestCandidate(const Params& params)
{
    return params.of<Circle>().maxCount == 1 && params.of<Circle>().space.radiusMin &&
           params.of<Circle>().space.radiusMax;
}

double minScore(const Params& params)
{
    return params.of<Circle>().score.value_or(wantsBestCandidate(params) ? 0 : usualScore);
}

void rejectNeighbours(std::span<Proposal> candidates, const KindParams<Circle>& params, Size frame)
{
    if (params.nested != Nested::All) {
        std::vector<Candidate*> outerFirst = standingOf(candidates);
        std::ranges::stable_sort(outerFirst, std::greater{},
                                 [](const Candidate* one) { return circleOf(*one).radius; });
        forEachPair(
            outerFirst, frame, [](const Circle& outer) { return nestedTolerance * outer.radius + 1; },
            [&](Candidate& outer, Candidate& inner, double /*apart*/) {
                const bool outerWins = params.nested == Nested::Outer || outer.significance >= inner.significance;
                (outerWins ? inner : outer).rejection = {"nested", "", circleOf(outerWins ? outer : inner).radius, 0};
            });
    }
    if (params.distance > 0)
        forEachPair(
            standingOf(candidates), frame, [&](const Circle& /*surer*/) { return params.distance; },
            [&](Candidate& /*surer*/, Candidate& other, double apart) {
                other.rejection = {"circle-distance", "distance to a surer circle", apart, params.distance};
            });
}

} // namespace houghscope
