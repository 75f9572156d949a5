#pragma once

#include "core/shapes/vote_space.h"

namespace houghscope {

/// Where the loci of some edge pixels meet.
struct Crossing {
    Point cell;
    Shape shape;
    int voters = 0; ///< How many lie on the shape.
};

/// The cell whose shape passes closest to the most voters, each within `tolerance` pixels. Empty if none has a locus.
std::optional<Crossing> bestCrossing(const VoteSpace& space, const VoteView& votes, std::span<const EdgePoint> voters,
                                     double tolerance);

} // namespace houghscope
