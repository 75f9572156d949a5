#include "core/kind.h"
#include "core/views.h"

#include <algorithm>

namespace houghscope {

std::optional<Crossing> bestCrossing(const VoteSpace& space, const VoteView& votes, std::span<const EdgePoint> voters,
                                     double tolerance)
{
    // The crossing lies on the locus of each of its voters, so a few loci are enough to search along.
    constexpr std::size_t searchedLoci = 8;
    constexpr std::size_t stepsAlongLocus = 360;
    std::optional<Crossing> best;
    double bestScore = 0;
    const auto consider = [&](Point cell) {
        Crossing crossing{cell, space.shapeAt(cell, votes, {})};
        double score = 0;
        for (const EdgePoint& voter : voters) {
            const double miss = distance(crossing.shape, voter.position) / tolerance;
            crossing.voters += miss <= 1 ? 1 : 0;
            score += miss <= 1 ? 2 - miss * miss : 0;
        }
        if (score > bestScore) {
            bestScore = score;
            best = crossing;
        }
    };
    const std::size_t searched = std::min(searchedLoci, voters.size());
    for (std::size_t i = 0; i < searched; ++i) {
        const std::vector<Curve> locus = space.locusOf(voters[i * voters.size() / searched], votes);
        for (const Curve& curve : locus) {
            const auto steps = static_cast<int>(std::max<std::size_t>(stepsAlongLocus / locus.size(), 2));
            for (int step = 0; step < steps; ++step)
                consider(pointOn(curve, 1.0 * step / steps).position);
        }
    }
    return best;
}

} // namespace houghscope
