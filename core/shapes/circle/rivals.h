#pragma once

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
    explicit Rivals(std::span<const gpu::CircleFit* const> fits);

    /// The poor fits of the whole picture, times those of the fit's size and contrast for each sound one like it.
    /// At least 1.
    double of(const gpu::CircleFit& fit) const;

private:
    static constexpr int sizeClasses = 64;
    static constexpr int contrastClasses = 16;
    using Counts = std::array<std::array<int, contrastClasses>, sizeClasses>;

    /// Sums the counts of the classes that lie within these distances of the fit's.
    static int near(const Counts& counts, const gpu::CircleFit& fit, int sizes, int fainter, int bolder);

    Counts m_poor{};
    Counts m_sound{};
    int m_poorCount = 0;
};

} // namespace houghscope
