#include "core/evidence/limits.h"

#include <algorithm>
#include <limits>

namespace houghscope {
namespace {

void warnOfCut(Result& result, std::span<const Proposal> candidates, std::string_view key, int kept, int found)
{
    if (kept < found)
        result.warnings.push_back("kept the " + std::to_string(kept) + " strongest of " + std::to_string(found) + " " +
                                  std::string(kindOf(candidates.front().shape).plural) + "; raise " + std::string(key) +
                                  " for more");
}

} // namespace

void requireAtLeast(Candidate& candidate, const Rejection& bound, double slack)
{
    if (!candidate.rejection && bound.value < bound.limit - slack)
        candidate.rejection = bound;
}

void requireAtMost(Candidate& candidate, const Rejection& bound, double slack)
{
    if (!candidate.rejection && bound.value > bound.limit + slack)
        candidate.rejection = bound;
}

void keepSurest(Result& result, std::span<Proposal> candidates, std::string_view key, int maxCount)
{
    if (maxCount <= 0 || maxCount >= std::ssize(candidates))
        return;
    int found = 0;
    for (Candidate& candidate : candidates) {
        if (!candidate.rejection && ++found > maxCount)
            candidate.rejection = {key, "rank", 1.0 * found, 1.0 * maxCount};
    }
    warnOfCut(result, candidates, key, maxCount, found);
}

void keepSurestInRanges(Result& result, std::span<Proposal> candidates, std::string_view key, int maxCount,
                        double (*theta)(const Shape&))
{
    const std::vector<AngleRange>& ranges = result.params.angles;
    if (ranges.empty()) {
        keepSurest(result, candidates, key, maxCount);
        return;
    }
    std::vector<int> counts(ranges.size());
    int kept = 0;
    int found = 0;
    for (Candidate& candidate : candidates) {
        if (candidate.rejection)
            continue;
        const double own = theta(candidate.shape);
        std::optional<int> rank;
        for (std::size_t i = 0; i < ranges.size(); ++i) {
            // A vertical is at both 0 and 180 degrees.
            if (ranges[i].contains(own) || (own == 0 && ranges[i].contains(180)))
                rank = std::min(++counts[i], rank.value_or(std::numeric_limits<int>::max()));
        }
        found += rank ? 1 : 0;
        if (!rank)
            candidate.rejection = {"angles", "", own, 0};
        else if (*rank > maxCount && maxCount > 0)
            candidate.rejection = {key, "rank", 1.0 * *rank, 1.0 * maxCount};
        else
            ++kept;
    }
    warnOfCut(result, candidates, key, kept, found);
}

} // namespace houghscope
