#include "core/evidence/claims.h"

#include "core/evidence/junctions.h"
#include "core/evidence/section_flags.h"
#include "core/geometry.h"

#include <algorithm>
#include <utility>

namespace houghscope {
namespace {

using Middles = PreparedOutline::Middles;

bool mayMeet(const PreparedOutline& one, const PreparedOutline& other, double tolerance)
{
    const Point apart = one.hub - other.hub;
    const Point room = one.halfBox + other.halfBox;
    return std::abs(apart.x) <= room.x + tolerance && std::abs(apart.y) <= room.y + tolerance &&
           one.minDistance(other.hub) <= other.span + tolerance && other.minDistance(one.hub) <= one.span + tolerance;
}

/// The sections within `radius` of `centre`.
std::uint64_t within(const Middles& middles, Point centre, double radius)
{
    const auto centreX = static_cast<float>(centre.x);
    const auto centreY = static_cast<float>(centre.y);
    const auto limit = static_cast<float>(radius * radius);
    SectionFlags flags{};
    std::ranges::transform(middles.x, middles.y, flags.begin(), [=](float x, float y) {
        return (x - centreX) * (x - centreX) + (y - centreY) * (y - centreY) <= limit;
    });
    return bitsOf(flags);
}

/// The proposal's sections that run along the winner.
std::uint64_t explained(const PreparedOutline& winner, const PreparedOutline& proposal, const Middles& middles,
                        float tolerance)
{
    const auto maxTurn = static_cast<float>(kindOf(winner.owner->shape).maxTurn);
    // Rims that bulge towards each other are two rims, unless they touch.
    const float facingTolerance = proposal.isStraight || winner.isStraight ? tolerance : std::min(tolerance, 1.0F);
    const auto [distance, normalX, normalY] = winner.nearness(middles);
    SectionFlags flags{};
    for (std::size_t i = 0; i < flags.size(); ++i) {
        const float cosine = normalX[i] * middles.normalX[i] + normalY[i] * middles.normalY[i];
        const float sine = normalX[i] * middles.normalY[i] - normalY[i] * middles.normalX[i];
        const float excess =
            std::max(distance[i] - (cosine < 0 ? facingTolerance : tolerance), std::abs(sine) - maxTurn);
        flags[i] = excess <= 0 ? 1 : 0;
    }
    const std::uint64_t along = bitsOf(flags);
    // A segment runs on into the corner that it is a tangent of, until joinTangents() cuts it back.
    const auto* arc = std::get_if<EllipticArc>(&proposal.owner->outline);
    if (along == 0 || !winner.isStraight || arc == nullptr || arc->sweepDeg >= 360)
        return along;
    return along & within(middles, winner.hub, winner.span - std::min(tangentOverrun(arc->a), winner.span / 2));
}

} // namespace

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
    const double margin = outline.owner->tolerance + outline.owner->slack;
    const Point half = outline.halfBox + Point{margin, margin};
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

std::uint64_t Claims::unclaimed(const PreparedOutline& proposal)
{
    std::uint64_t left = proposal.owner->supported;
    std::optional<Middles> middles;
    const auto meetAll = [&](int link) {
        for (; link >= 0 && left != 0; link = m_links[link].next) {
            Winner& winner = m_winners[m_links[link].winner];
            if (std::exchange(winner.lastMet, proposal.owner) == proposal.owner)
                continue;
            const double tolerance =
                std::max(proposal.owner->tolerance + proposal.owner->slack, winner.outline.owner->tolerance);
            if (!mayMeet(winner.outline, proposal, tolerance))
                continue;
            if (!middles)
                middles = proposal.middles();
            left &= ~explained(winner.outline, proposal, *middles, static_cast<float>(tolerance));
        }
    };
    forEachCell(proposal, [&](int cell) {
        meetAll(m_heads[cell][0]);
        if (!proposal.isStraight)
            meetAll(m_heads[cell][1]);
    });
    return left;
}

} // namespace houghscope
