#include "core/shapes/claims.h"

#include "core/geometry/angles.h"
#include "core/shapes/junctions.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace houghscope {
namespace {

using Middles = std::array<CurvePoint, PreparedOutline::sections>;

Point turned(Point vector, Point by)
{
    return vector.x * by + vector.y * perpendicular(by);
}

bool mayMeet(const PreparedOutline& one, const PreparedOutline& other, double reach)
{
    const Point apart = one.hub - other.hub;
    const Point room = one.halfBox + other.halfBox;
    return std::abs(apart.x) <= room.x + reach && std::abs(apart.y) <= room.y + reach &&
           one.nearness(other.hub).atLeast <= other.span + reach && other.nearness(one.hub).atLeast <= one.span + reach;
}

/// Of the contender's sections that are `asked` for.
std::uint64_t explained(const PreparedOutline& winner, const PreparedOutline& contender, const Middles& middles,
                        std::uint64_t asked, double reach)
{
    const double maxTurn = kindOf(winner.owner->shape).maxTurn;
    const double perSpacing = 1 / contender.spacing;
    // A segment runs on into the corner that it is a tangent of, until joinTangents() cuts it back.
    const auto* arc = std::get_if<EllipticArc>(&contender.owner->outline);
    const bool mayBeTangent = winner.isStraight && arc != nullptr && arc->sweepDeg < 360;
    const double overrun = mayBeTangent ? std::min(tangentOverrun(arc->a), winner.span / 2) : 0;
    std::uint64_t bits = 0;
    for (; asked != 0; asked &= asked - 1) {
        const int i = std::countr_zero(asked);
        const auto [distance, atLeast, normal] = winner.nearness(middles[i].position);
        // Rims that bulge towards each other are two rims, unless they touch.
        const bool areNeighbours = !contender.isStraight && !winner.isStraight && dot(normal, middles[i].normal) < 0;
        if (distance <= (areNeighbours ? std::min(reach, 1.0) : reach) &&
            std::abs(cross(normal, middles[i].normal)) <= maxTurn &&
            (!mayBeTangent || length(middles[i].position - winner.hub) <= winner.span - overrun))
            bits |= std::uint64_t{1} << i;
        // Those that follow a far section are far too.
        const int skipped =
            static_cast<int>(std::clamp((atLeast - reach) * perSpacing, 0.0, PreparedOutline::sections - 2.0));
        asked &= ~(((std::uint64_t{2} << skipped) - 2) << i);
    }
    return bits;
}

} // namespace

PreparedOutline::PreparedOutline(const Contender& contender)
    : owner(&contender)
    , isStraight(std::holds_alternative<Segment>(contender.outline))
{
    if (isStraight) {
        m_from = std::get<Segment>(contender.outline).from;
        m_to = std::get<Segment>(contender.outline).to;
        hub = 0.5 * (m_from + m_to);
        span = std::max(length(m_to - hub), 1e-9);
        m_axis = 1 / span * (m_to - hub);
        halfBox = {std::abs(m_to.x - hub.x), std::abs(m_to.y - hub.y)};
        spacing = 2 * span / sections;
        return;
    }
    m_arc = std::get<EllipticArc>(contender.outline);
    m_axis = m_arc.angleDeg == 0 ? Point{1, 0} : unitVector(m_arc.angleDeg);
    hub = m_arc.centre;
    span = m_arc.a;
    spacing = m_arc.a * toRadians(m_arc.sweepDeg) / sections;
    if (m_arc.sweepDeg < 360) {
        const Point half = unitVector(m_arc.sweepDeg / 2);
        m_middlePhase = unitVector(m_arc.startDeg + m_arc.sweepDeg / 2);
        m_leastCosine = half.x;
        m_from = onArc(turned(m_middlePhase, {half.x, -half.y}));
        m_to = onArc(turned(m_middlePhase, half));
        if (half.x > 0) {
            hub = 0.5 * (m_from + m_to);
            span = m_arc.a * half.y;
        }
    }
    halfBox = {span, span};
}

Point PreparedOutline::onArc(Point phase) const
{
    return m_arc.centre + turned({m_arc.a * phase.x, m_arc.b * phase.y}, m_axis);
}

PreparedOutline::Nearness PreparedOutline::nearness(Point point) const
{
    if (isStraight) {
        const Point offset = point - hub;
        const double distance = length({std::max(std::abs(dot(offset, m_axis)) - span, 0.0), cross(m_axis, offset)});
        return {distance, distance, perpendicular(m_axis)};
    }
    // Scaled by a b, where the ellipse is a circle.
    const Point offset = point - m_arc.centre;
    const Point phase{m_arc.b * dot(m_axis, offset), m_arc.a * cross(m_axis, offset)};
    const double size = length(phase);
    const Point slope{m_arc.b * phase.x, m_arc.a * phase.y};
    const double perSlope = 1 / std::max(length(slope), 1e-12);
    const Point normal = turned(perSlope * slope, m_axis);
    if (dot(phase, m_middlePhase) < m_leastCosine * size) {
        const double distance = std::min(length(point - m_from), length(point - m_to));
        return {distance, distance, normal};
    }
    const double excess = std::abs(size - m_arc.a * m_arc.b);
    const double atLeast = excess / m_arc.a;
    return {std::max(excess * size * perSlope, atLeast), atLeast, normal};
}

Middles PreparedOutline::middles() const
{
    Middles all;
    if (isStraight) {
        for (int i = 0; i < sections; ++i)
            all[i] = {m_from + (i + 0.5) * spacing * m_axis, perpendicular(m_axis)};
        return all;
    }
    // The phase is turned step by step, which spares 64 sines and cosines.
    const Point step = unitVector(m_arc.sweepDeg / sections);
    Point phase = unitVector(m_arc.startDeg + m_arc.sweepDeg / (2 * sections));
    for (CurvePoint& middle : all) {
        const Point normal = m_arc.a == m_arc.b ? phase : normalized({m_arc.b * phase.x, m_arc.a * phase.y});
        middle = {onArc(phase), turned(normal, m_axis)};
        phase = turned(phase, step);
    }
    return all;
}

Claims::Claims(Size frame, std::size_t count)
    : m_perPixel(
          std::sqrt(static_cast<double>(std::min<std::size_t>(count, 16'384)) / 8 / static_cast<double>(frame.area())))
    , m_cells{static_cast<int>(frame.width * m_perPixel) + 1, static_cast<int>(frame.height * m_perPixel) + 1}
    , m_heads(m_cells.area(), {-1, -1})
{
    m_winners.reserve(count);
}

template <typename Visit>
void Claims::forEachCell(const PreparedOutline& outline, const Visit& visit) const
{
    const auto cell = [this](double at, int count) {
        return static_cast<int>(std::clamp(at * m_perPixel, 0.0, count - 1.0));
    };
    const Point half = outline.halfBox + Point{outline.owner->reach, outline.owner->reach};
    const int left = cell(outline.hub.x - half.x, m_cells.width);
    const int right = cell(outline.hub.x + half.x, m_cells.width);
    const int bottom = cell(outline.hub.y + half.y, m_cells.height);
    for (int y = cell(outline.hub.y - half.y, m_cells.height); y <= bottom; ++y) {
        for (int x = left; x <= right; ++x)
            visit(y * m_cells.width + x);
    }
}

void Claims::add(const PreparedOutline& winner)
{
    const int index = static_cast<int>(m_winners.size());
    m_winners.push_back({winner});
    forEachCell(winner, [&](int cell) {
        int& head = m_heads[cell][winner.isStraight ? 1 : 0];
        m_links.push_back({index, std::exchange(head, static_cast<int>(m_links.size()))});
    });
}

std::uint64_t Claims::unclaimed(const PreparedOutline& contender)
{
    std::uint64_t left = contender.owner->supported;
    std::optional<Middles> middles;
    const auto meetAll = [&](int link) {
        for (; link >= 0 && left != 0; link = m_links[link].next) {
            Winner& winner = m_winners[m_links[link].winner];
            if (std::exchange(winner.lastMet, contender.owner) == contender.owner)
                continue;
            const double reach = std::max(contender.owner->reach, winner.outline.owner->reach);
            if (!mayMeet(winner.outline, contender, reach))
                continue;
            if (!middles)
                middles = contender.middles();
            left &= ~explained(winner.outline, contender, *middles, left, reach);
        }
    };
    forEachCell(contender, [&](int cell) {
        meetAll(m_heads[cell][0]);
        if (!contender.isStraight)
            meetAll(m_heads[cell][1]);
    });
    return left;
}

} // namespace houghscope
