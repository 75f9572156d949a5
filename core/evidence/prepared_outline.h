#pragma once

#include "core/evidence/competition.h"

#include <array>

namespace houghscope {

/// A proposal's outline, in a form that answers many questions about distance quickly.
class PreparedOutline {
public:
    static constexpr int sections = 64;
    /// A figure for each section. Loops over these are written so that they compile to vector instructions.
    using Figures = std::array<float, sections>;

    struct Middles {
        Figures x;
        Figures y;
        Figures normalX;
        Figures normalY;
    };
    struct Nearness {
        Figures distance; ///< Exact for segments and circles, and to first order for ellipses.
        Figures normalX;
        Figures normalY;
    };

    explicit PreparedOutline(const Proposal& proposal);

    Middles middles() const;
    /// Of this outline to each of another's middles.
    Nearness nearness(const Middles& points) const;
    /// Never more than the true distance.
    double minDistance(Point point) const;

    const Proposal* owner;
    bool isStraight;
    Point hub;       ///< The whole outline lies within `span` of it,
    double span = 0; ///< and within the box of these half sides.
    Point halfBox;

private:
    Nearness straightNearness(const Middles& points) const;
    Nearness curvedNearness(const Middles& points) const;

    Point m_from;
    Point m_to;
    Point m_axis; ///< Along a segment, or the direction of the semi-axis a.
    Point m_middlePhase{1, 0};
    double m_minCosine = -2; ///< Between the middle's phase and any other of the arc.
};

} // namespace houghscope
