#pragma once

#include "core/kind.h"

namespace houghscope {

/// Of curves of several kinds along one outline, the first in this order is reported.
enum class Precedence : std::uint8_t {
    Needed,   ///< A whole shape that no simpler one fits, such as a clear oval.
    Simplest, ///< A circle.
    Spare,    ///< A whole shape that a simpler one would fit too.
    Part,
};

/// A candidate with what the competition needs to know of its evidence.
struct Proposal : Candidate {
    /// The part of its outline that `supported` divides into 64 equal sections.
    Curve outline = Segment();
    /// Bit i says whether edges support section i. Without any it takes no part, as a raw line does not.
    std::uint64_t supported = 0;
    double searchCost = 0; ///< The part of its significance that does not come from edges; see significance.h.
    double tolerance = 1;  ///< It explains the edges within so many pixels of its outline.
    double slack = 0; ///< The edges of others explain it from this much farther off, since its own place is unsure.
    double minOwnShare = 0.5; ///< With no more of its support left to it, it is another shape again.
    Precedence precedence = Precedence::Simplest;
    int level = 0; ///< Of the pyramid, on which the verifier should read a straight outline.
    /// For a closed outline, how exactly it follows a real one.
    std::optional<double> exactness = std::nullopt;
};

/// The one competition. Sure closed outlines go first, the most exact first, and then the others, the surest first.
/// Each claims the edges that it explains, and each later one must reach the least significance on what is left to it.
/// Those that come rejected claim nothing. Straight kinds do not compete with each other, since a line and a segment
/// may describe the same edge, and each has merged its own. `kinds` holds each kind's proposals, surest first.
void compete(std::span<std::vector<Proposal>> kinds, double minSignificance, Size frame);

} // namespace houghscope
