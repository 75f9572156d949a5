#pragma once

#include "core/evidence/competition.h"
#include "kernels/line/shared.h"

#include <span>

namespace houghscope {

inline int votesOf(const Candidate& candidate)
{
    return std::get<Line>(candidate.shape).votes;
}

double automaticLineDistance(Size size);

/// Pixels.
struct LineMerging {
    Size frame;
    double distance = 0;
    double strokeWidth = 0;
    double correlation = 1; ///< See correlationLength().

    bool operator==(const LineMerging&) const = default;
};

/// Judges the fits, and merges repeats, the sides of strokes and the parts of bent lines. Most votes first.
std::vector<Proposal> mergeLines(std::span<const gpu::LineFit> fits, const LineMerging& merging);

/// A threshold above what chance gives among `lines`, given what it would be if the edge pixels were uniformly
/// distributed.
int automaticLineVotes(const std::vector<Proposal>& lines, int uniformVotes);

} // namespace houghscope
