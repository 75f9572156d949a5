#pragma once

#include "core/evidence/prepared_outline.h"

namespace houghscope {

/// The outlines that have won, filed by the cells that their boxes touch.
class Claims {
public:
    /// `count` is about how many there will be.
    Claims(Size frame, std::size_t count);

    void add(const PreparedOutline& winner);
    /// The proposal's supported sections that no winner explains. Straight outlines do not explain each other.
    std::uint64_t unclaimed(const PreparedOutline& proposal);

private:
    struct Winner {
        PreparedOutline outline;
        const Proposal* lastMet = nullptr;
    };
    struct Link {
        int winner;
        int next;
    };

    template <typename Visit>
    void forEachCell(const PreparedOutline& outline, const Visit& visit) const;

    double m_perPixel;
    Size m_cells;
    std::vector<Winner> m_winners;
    /// For each cell, its last link to a curved and to a straight winner, or -1.
    std::vector<std::array<int, 2>> m_heads;
    std::vector<Link> m_links;
};

} // namespace houghscope
