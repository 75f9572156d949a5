#include "core/shapes/circle/stroke.h"

#include "core/geometry/point_math.h"

#include <algorithm>
#include <cmath>

namespace houghscope {
namespace {

// Blur pushes the sides of a stroke this much farther apart.
constexpr double blurSpread = 0.75;
// Whatever touches a ring hides one side of it, so the far side need show only along this share, at this share of the
// near side's contrast.
constexpr double leastShare = 0.25;
constexpr double leastContrast = 0.4;

Point centreOf(const gpu::CircleFit& fit)
{
    return {fit.outline.x, fit.outline.y};
}

// Radii are told apart in steps of 4%.
constexpr int sizesPerOctave = 18;
constexpr int sizeCount = 16 * sizesPerOctave;
constexpr int polarityCount = 3;

/// Of the fits that are nearly whole: the size, counted on from one polarity to the next with a gap between them.
std::optional<int> likenessOf(const gpu::CircleFit& fit)
{
    constexpr float wholeShare = 0.7F;
    if (fit.evidence.covered < wholeShare)
        return std::nullopt;
    const auto size = static_cast<int>(sizesPerOctave * std::log2(fit.outline.radius));
    return (fit.polarity + 1) * sizeCount + std::clamp(size, 1, sizeCount - 2);
}

} // namespace

StrokeFinder::StrokeFinder(std::span<const gpu::CircleFit* const> fits, Size frame, double width)
    : m_fits(fits)
    , m_widest(width > 0 ? width + blurSpread : 0)
    , m_alike(std::size_t{polarityCount} * sizeCount)
{
    for (const gpu::CircleFit* fit : fits) {
        if (const auto likeness = likenessOf(*fit)) {
            Tally& tally = m_alike.at(*likeness);
            ++tally.fits;
            if (shareOf(*fit, fit->outer) > 0) {
                ++tally.strokes;
                tally.widths += fit->outer.offset;
            }
        }
    }
    if (m_widest <= double{gpu::SurveyReach})
        return;
    std::vector<Point> centres(fits.size());
    std::ranges::transform(fits, centres.begin(), [](const gpu::CircleFit* fit) { return centreOf(*fit); });
    m_centres.emplace(centres, frame);
}

double StrokeFinder::shareOf(const gpu::CircleFit& fit, const gpu::FarSide& side) const
{
    const bool isSide = side.share >= leastShare && std::abs(side.offset) <= m_widest &&
                        side.contrast >= leastContrast * fit.finest.contrast;
    return isSide ? side.share : 0;
}

double StrokeFinder::shiftToMiddle(const gpu::CircleFit& fit) const
{
    const bool isInner = shareOf(fit, fit.inner) > shareOf(fit, fit.outer);
    const gpu::FarSide& side = isInner ? fit.inner : fit.outer;
    if (const std::optional<double> width = isInner ? std::nullopt : widthAmongAlike(fit))
        return *width / 2;
    return (shareOf(fit, side) > 0 ? side.offset : offsetOfFittedSide(fit).value_or(0)) / 2;
}

/// Neighbours can hide nearly all of a ring's outside, and their own rims can pass for it. So where only a little
/// shows, and there is a crowd, a fit is a stroke if most of those like it are.
std::optional<double> StrokeFinder::widthAmongAlike(const gpu::CircleFit& fit) const
{
    constexpr int leastCrowd = 5;
    const bool isUnclear = fit.outer.share > 0 && fit.outer.share < 2 * leastShare;
    const auto likeness = isUnclear ? likenessOf(fit) : std::nullopt;
    if (!likeness)
        return std::nullopt;
    Tally all;
    for (const Tally& alike : std::span(m_alike).subspan(*likeness - 1, 3)) {
        all.fits += alike.fits;
        all.strokes += alike.strokes;
        all.widths += alike.widths;
    }
    if (all.fits < leastCrowd)
        return std::nullopt;
    return 2 * all.strokes > all.fits ? all.widths / all.strokes : 0;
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
