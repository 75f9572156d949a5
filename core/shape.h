#pragma once

#include "core/shapes/arc/arc.h"
#include "core/shapes/circle/circle.h"
#include "core/shapes/ellipse/ellipse.h"
#include "core/shapes/line/line.h"
#include "core/shapes/segment/segment.h"
#include "core/shapes/template/template.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <variant>

namespace houghscope {

/// Every kind of shape, in the order of the results. Naming a kind here registers it.
using Shape = std::variant<Line, Segment, Circle, Ellipse, Arc, Match>;

inline constexpr std::size_t kindCount = std::variant_size_v<Shape>;

/// A kind's place among Shape's alternatives.
template <typename Geometry>
inline constexpr std::size_t kindIndex = []<typename... All>(std::type_identity<std::variant<All...>>) {
    constexpr std::array isIt{std::is_same_v<Geometry, All>...};
    return static_cast<std::size_t>(std::ranges::find(isIt, true) - isIt.begin());
}(std::type_identity<Shape>());

/// By kindIndex.
using KindSet = std::bitset<kindCount>;

template <typename... Geometries>
inline constexpr KindSet kindSet{((1ULL << kindIndex<Geometries>) | ...)};

} // namespace houghscope
