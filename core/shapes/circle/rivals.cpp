#include "core/shapes/circle/rivals.h"

#include "core/shapes/circle/selection.h"
#include "core/shapes/significance.h"

#include <algorithm>
#include <numeric>

namespace houghscope {
namespace {

/// Mostly unbroken and well aligned.
bool isSound(const gpu::CircleFit& fit)
{
    constexpr float soundShare = 0.7F;
    return fit.evidence.linked + fit.evidence.aligned >= 2 * soundShare;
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

Rivals::Rivals(std::span<const gpu::CircleFit* const> fits, std::span<const double> surprises, Size frame,
               double octaves)
    : m_octaves(octaves)
{
    constexpr double patchArea = 100 * 100;
    const double sure = 2 * searchCost(3, frame);
    int poor = 0;
    for (std::size_t i = 0; i < fits.size(); ++i) {
        const gpu::CircleFit& fit = *fits[i];
        // A low score makes the search list more, which must not raise the cost of the rest.
        if (fit.evidence.covered < usualLeastScore)
            continue;
        const int size = sizeClassOf(fit, sizeClasses);
        ++(isSound(fit) ? m_sound : m_poor).at(size).at(contrastClassOf(fit, contrastClasses));
        poor += isSound(fit) ? 0 : 1;
        m_sure.at(size) += surprises[i] > sure ? 1 : 0;
    }
    for (Counts* counts : {&m_poor, &m_sound}) {
        for (auto& ofSize : *counts)
            std::partial_sum(ofSize.begin(), ofSize.end(), ofSize.begin());
    }
    m_patches = std::min(1.0 + poor, static_cast<double>(frame.area()) / patchArea);
}

int Rivals::classOf(const gpu::CircleFit& fit)
{
    return 2 * (sizeClassOf(fit, sizeClasses) * contrastClasses + contrastClassOf(fit, contrastClasses)) +
           (isSound(fit) ? 1 : 0);
}

int Rivals::near(const Counts& counts, const gpu::CircleFit& fit, int sizes, int fainter, int bolder)
{
    const int size = sizeClassOf(fit, sizeClasses);
    const int contrast = contrastClassOf(fit, contrastClasses);
    const int boldest = std::min(contrast + bolder, contrastClasses - 1);
    const int tooFaint = contrast - fainter - 1;
    int sum = 0;
    for (int row = std::max(size - sizes, 0); row <= std::min(size + sizes, sizeClasses - 1); ++row)
        sum += counts[row][boldest] - (tooFaint < 0 ? 0 : counts[row][tooFaint]);
    return sum;
}

double Rivals::excess(const gpu::CircleFit& fit) const
{
    // Poor fits count from half its contrast up, within two thirds of an octave of its size.
    const int poor = near(m_poor, fit, 5, 2, contrastClasses);
    const int alike = std::max(near(m_sound, fit, 1, 2, 2) - (isSound(fit) ? 1 : 0), 0);
    return std::max(1.0, (1.0 + poor) / (1.0 + alike));
}

double Rivals::octaves(const gpu::CircleFit& fit) const
{
    // A crowd of so many halves the range.
    constexpr double crowd = 40;
    const int size = sizeClassOf(fit, sizeClasses);
    int sure = 0;
    for (int near = std::max(size - 1, 0); near <= std::min(size + 1, sizeClasses - 1); ++near)
        sure += m_sure.at(near);
    // The votes reach a little beyond the range, so even one radius costs half an octave.
    const double searched = m_octaves + 0.5;
    // No crowd narrows the search to less than its own class of sizes.
    constexpr double oneClass = 1.0 / 8;
    return oneClass + (searched - oneClass) / (1 + sure / crowd);
}

} // namespace houghscope
