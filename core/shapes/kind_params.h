#pragma once

#include <optional>

namespace houghscope {

class Kind;

/// Empty means `auto`: the pipeline chooses, and reports its choice in Result::resolved.
template <typename T>
using Auto = std::optional<T>;

/// The parameters of one kind of shape. The kind's header specialises it.
template <typename Geometry>
struct KindParams;

} // namespace houghscope
