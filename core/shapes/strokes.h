#pragma once

namespace houghscope {

/// What stroke-width `auto` means.
inline constexpr double straightStrokeWidth = 6;
inline constexpr double roundStrokeWidth = 4;
/// Blur pushes the sides of a stroke this much farther apart.
inline constexpr double strokeSpread = 0.25;
/// A line or a segment explains the edges within so many pixels.
inline constexpr double straightReach = 2;
/// The sides of a straight stroke run beside each other for this share of their length.
inline constexpr double strokeOverlap = 0.7;

} // namespace houghscope
