#include "core/shapes/circle/stroke.h"

#include "core/geometry/point_math.h"

#include <algorithm>

namespace houghscope {
namespace {

// Blur pushes the sides of a stroke this much farther apart.
constexpr double blurSpread = 0.75;
// Whatever touches a ring hides one side of it, so the far side need show only along this share, at this share of the
// near side's contrast.
constexpr double leastShare = 0.15;
constexpr double leastContrast = 0.4;

Point centreOf(const gpu::CircleFit& fit)
{
    return {fit.outline.x, fit.outline.y};
}

} // namespace

StrokeFinder::StrokeFinder(std::span<const gpu::CircleFit* const> fits, Size frame, double width)
    : m_fits(fits)
    , m_widest(width > 0 ? width + blurSpread : 0)
{
    if (m_widest <= double{gpu::SurveyReach})
        return;
    std::vector<Point> centres(fits.size());
    std::ranges::transform(fits, centres.begin(), [](const gpu::CircleFit* fit) { return centreOf(*fit); });
    m_centres.emplace(centres, frame);
}

double StrokeFinder::shiftToMiddle(const gpu::CircleFit& fit) const
{
    const auto shareOf = [&](const gpu::FarSide& side) {
        const bool isSide = side.share >= leastShare && std::abs(side.offset) <= m_widest &&
                            side.contrast >= leastContrast * fit.finest.contrast;
        return isSide ? side.share : 0;
    };
    const gpu::FarSide& side = shareOf(fit.inner) >= shareOf(fit.outer) ? fit.inner : fit.outer;
    return (shareOf(side) > 0 ? side.offset : offsetOfFittedSide(fit).value_or(0)) / 2;
}

/// The sides of a stroke wider than the survey are fits of their own.
std::optional<double> StrokeFinder::offsetOfFittedSide(const gpu::CircleFit& fit) const
{
    std::optional<double> nearest;
    if (!m_centres)
        return nearest;
    m_centres->forEachNear(centreOf(fit), m_widest, [&](std::size_t index) {
        const gpu::CircleFit& other = *m_fits[index];
        const double offset = other.outline.radius - fit.outline.radius;
        if (other.polarity * fit.polarity < 0 && std::abs(offset) <= std::abs(nearest.value_or(m_widest)) &&
            length(centreOf(other) - centreOf(fit)) < std::abs(offset) / 2 &&
            other.finest.contrast >= leastContrast * fit.finest.contrast)
            nearest = offset;
    });
    return nearest;
}

} // namespace houghscope
