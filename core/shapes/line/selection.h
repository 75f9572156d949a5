#pragma once

#include "core/evidence/competition.h"
#include "kernels/line/shared.h"

#include <span>

namespace houghscope {

inline int votesOf(const Candidate& candidate)
{
    return std::get<Line>(candidate.shape).votes;
}

int automaticLineVotes(Size size);
double automaticLineDistance(Size size);

/// Pixels.
struct LineMerging {
    Size frame;
    double distance = 0;
    double strokeWidth = 0;
    double correlation = 1; ///< See correlationLength().

    bool operator==(const LineMerging&) const = default;
};

/// Judges the fits, and merges repeats and the sides of strokes. Most votes first.
std::vector<Proposal> mergeLines(std::span<const gpu::LineFit> fits, const LineMerging& merging);

} // namespace houghscope
