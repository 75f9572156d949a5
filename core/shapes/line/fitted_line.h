#pragma once

#include "core/evidence/section_flags.h"
#include "core/geometry.h"
#include "kernels/common/shared.h"
#include "kernels/line/shared.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace houghscope {

/// A fit whose geometry can change while its sections stay in place.
struct FittedLine {
    Point normal;
    double rho = 0;
    double first = 0;
    double spacing = 0;
    double perSpacing = 0;
    std::array<std::uint16_t, gpu::LineSections> sections{};
    /// A bit for each section that has had support.
    std::uint64_t occupied = 0;
    double support = 0;
    /// What each pixel of support adds to minusLogTail().
    double evidence = 0;
    bool isOneSided = false;
    Segment ends;

    FittedLine(const gpu::LineFit& fit, double minusLogTail)
        : normal{fit.normalX, fit.normalY}
        , rho(fit.rho)
        , first(fit.first)
        , spacing(fit.spacing)
        , perSpacing(1 / spacing)
        , support(fit.support)
        , evidence(minusLogTail / fit.support)
        , isOneSided(fit.agreeing >= POLARITY_ODDS * (1 - fit.agreeing))
        , ends{rho * normal + fit.from * perpendicular(normal), rho * normal + fit.to * perpendicular(normal)}
    {
        std::ranges::copy(fit.sections, sections.begin());
        SectionFlags flags{};
        std::ranges::transform(sections, flags.begin(), [](std::uint16_t length) { return length > 0; });
        occupied = bitsOf(flags);
    }

    Point at(double section) const { return rho * normal + (first + section * spacing) * perpendicular(normal); }
    double distanceTo(Point point) const { return dot(point, normal) - rho; }

    /// Of the point's foot, in sections from where the first begins.
    double placeOf(Point point) const { return (dot(point, perpendicular(normal)) - first) * perSpacing + 0.5; }
    static int sectionAt(double place) { return std::clamp(static_cast<int>(place), 0, gpu::LineSections - 1); }
    int sectionAt(Point point) const { return sectionAt(placeOf(point)); }

    /// The centre of its support.
    Point middle() const
    {
        int moment = 0;
        int total = 0;
        for (int i = 0; i < gpu::LineSections; ++i) {
            moment += i * sections[i];
            total += sections[i];
        }
        return at(static_cast<double>(moment) / std::max(total, 1));
    }

    void moveTo(Point through, Point newNormal)
    {
        const Point start = at(0);
        normal = newNormal;
        rho = dot(through, normal);
        first = dot(start, perpendicular(normal));
    }

    /// Calls `visit` with the middle and the support of each supported section.
    template <typename Visit>
    void forEachSection(const Visit& visit) const
    {
        for (std::uint64_t rest = occupied; rest != 0; rest &= rest - 1) {
            if (const int i = std::countr_zero(rest); sections[i] > 0)
                visit(at(i), sections[i]);
        }
    }
};

} // namespace houghscope
