#include "core/shapes/circle/rivals.h"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace houghscope {
namespace {

/// Mostly unbroken and well aligned.
bool isSound(const gpu::CircleFit& fit)
{
    constexpr float soundShare = 0.7F;
    return fit.evidence.linked + fit.evidence.aligned >= 2 * soundShare;
}

/// The whole part of the binary logarithm, from 0 to below `count`.
int doublings(double value, int count)
{
    const int exponent = static_cast<int>(std::bit_cast<std::uint64_t>(value) >> 52U) - 1023;
    return std::clamp(exponent, 0, count - 1);
}

/// Eight to an octave.
int sizeClassOf(const gpu::CircleFit& fit, int count)
{
    const double squared = 1.0 * fit.outline.radius * fit.outline.radius / 4;
    return doublings(squared * squared * squared * squared, count);
}

/// Two to an octave.
int contrastClassOf(const gpu::CircleFit& fit, int count)
{
    return doublings(1.0 * fit.evidence.contrast * fit.evidence.contrast, count);
}

} // namespace

Rivals::Rivals(std::span<const gpu::CircleFit* const> fits)
{
    for (const gpu::CircleFit* fit : fits) {
        ++(isSound(*fit) ? m_sound : m_poor)
              .at(sizeClassOf(*fit, sizeClasses))
              .at(contrastClassOf(*fit, contrastClasses));
        m_poorCount += isSound(*fit) ? 0 : 1;
    }
}

int Rivals::near(const Counts& counts, const gpu::CircleFit& fit, int sizes, int fainter, int bolder)
{
    const int size = sizeClassOf(fit, sizeClasses);
    const int contrast = contrastClassOf(fit, contrastClasses);
    int sum = 0;
    for (int row = std::max(size - sizes, 0); row <= std::min(size + sizes, sizeClasses - 1); ++row) {
        for (int column = std::max(contrast - fainter, 0); column <= std::min(contrast + bolder, contrastClasses - 1);
             ++column)
            sum += counts[row][column];
    }
    return sum;
}

double Rivals::of(const gpu::CircleFit& fit) const
{
    // Poor fits count from half its contrast up, within two thirds of an octave of its size.
    const int poor = near(m_poor, fit, 5, 2, contrastClasses);
    const int alike = near(m_sound, fit, 1, 2, 2) - (isSound(fit) ? 1 : 0);
    return (1.0 + m_poorCount) * std::max(1.0, (1.0 + poor) / (1.0 + alike));
}

} // namespace houghscope
