#pragma once

#include "core/shapes/competition.h"

namespace houghscope {

/// Rejects all but the first `maxCount` that stand, unless that is 0, and warns of the cut. `key` is the parameter.
void keepSurest(Result& result, std::span<Contender> candidates, std::string_view key, int maxCount);

/// The same in each of the ranges of `angles`, outside which it rejects all.
void keepSurestInRanges(Result& result, std::span<Contender> candidates, std::string_view key, int maxCount,
                        double (*theta)(const Shape&));

/// For the released lists of Result.
template <typename Geometry>
std::vector<Geometry> standing(std::span<const Contender> candidates)
{
    std::vector<Geometry> list;
    list.reserve(candidates.size());
    for (const Candidate& candidate : candidates) {
        if (!candidate.rejection)
            list.push_back(std::get<Geometry>(candidate.shape));
    }
    return list;
}

} // namespace houghscope
