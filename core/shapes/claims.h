#pragma once

#include "core/shapes/competition.h"

namespace houghscope {

/// A contender's outline, in a form that answers many questions about distance quickly.
class PreparedOutline {
public:
    struct Nearness {
        double distance = 0; ///< Exact for segments and circles, and to first order for ellipses.
        double atLeast = 0;  ///< Never more than the true distance.
        Point normal;
    };
    static constexpr int sections = 64;

    explicit PreparedOutline(const Contender& contender);

    Nearness nearness(Point point) const;
    std::array<CurvePoint, sections> middles() const;

    const Contender* owner;
    bool isStraight;
    Point hub;       ///< The whole outline lies within `span` of it,
    double span = 0; ///< and within the box of these half sides.
    Point halfBox;
    double spacing = 0; ///< At least the distance from the middle of one section to the next.

private:
    Point onArc(Point phase) const;

    Point m_from;
    Point m_to;
    Point m_axis; ///< Along a segment, or the direction of the semi-axis a.
    EllipticArc m_arc;
    Point m_middlePhase{1, 0};
    double m_leastCosine = -2; ///< Between the middle's phase and any other of the arc.
};

/// The outlines that have won, filed by the cells that their boxes touch.
class Claims {
public:
    /// `count` is about how many there will be.
    Claims(Size frame, std::size_t count);

    void add(const PreparedOutline& winner);
    /// The contender's supported sections that no winner explains. Straight outlines do not explain each other.
    std::uint64_t unclaimed(const PreparedOutline& contender);

private:
    struct Winner {
        PreparedOutline outline;
        const Contender* lastMet = nullptr;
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
