#pragma once

#include "core/geometry.h"
#include "kernels/circle/shared.h"

#include <array>
#include <span>

namespace houghscope {

/// How hard a picture's own texture tries to make circles.
///
/// The a contrario model takes edges to be independent, but every speck is round once it is blurred. The poor fits of a
/// picture show how many such near-circles it holds, and sound fits of one size and contrast show a crowd of real ones.
class Rivals {
public:
    static constexpr int sizeClasses = 64;
    static constexpr int contrastClasses = 16;
    static constexpr int classCount = 2 * sizeClasses * contrastClasses;
    /// Fits of one class get the same figures.
    static int classOf(const gpu::CircleFit& fit);

    /// `surprises` are those of the fits, and `octaves` the range of radii that was searched.
    Rivals(std::span<const gpu::CircleFit* const> fits, std::span<const double> surprises, Size frame, double octaves);

    /// How much of the picture has texture, in patches of 100 x 100 pixels: one for each poor fit, up to all of it.
    double patches() const { return m_patches; }
    /// The poor fits of the fit's size and contrast for each sound one like it. At least 1.
    double excess(const gpu::CircleFit& fit) const;
    /// The octaves of radius left to search. A crowd of sure circles of the fit's size narrows them, as a range would.
    double octaves(const gpu::CircleFit& fit) const;

private:
    /// For each size, the fits up to and including each contrast.
    using Counts = std::array<std::array<int, contrastClasses>, sizeClasses>;

    /// Sums the counts of the classes that lie within these distances of the fit's.
    static int near(const Counts& counts, const gpu::CircleFit& fit, int sizes, int fainter, int bolder);

    Counts m_poor{};
    Counts m_sound{};
    std::array<int, sizeClasses> m_sure{};
    double m_patches = 0;
    double m_octaves;
};

} // namespace houghscope
