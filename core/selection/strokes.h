#pragma once

namespace houghscope {

/// What stroke-width `auto` means.
inline constexpr double straightStrokeWidth = 6;
inline constexpr double roundStrokeWidth = 4;

} // namespace houghscope
