#pragma once

#include <optional>

namespace houghscope {

class Kind;

/// Empty means `auto`: the pipeline chooses, and reports its choice in Result::resolved.
template <typename T>
using Auto = std::optional<T>;

/// The parameters of a kind of shape that has no members of its own in Params. The kind's header specialises it.
template <typename Geometry>
struct KindParams {
    bool operator==(const KindParams&) const = default;
};

} // namespace houghscope
