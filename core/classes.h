#pragma once

#include "core/grouping_params.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace houghscope {

/// What a closed shape looks like.
struct Appearance {
    double pixels = 0;        ///< Its area in the picture.
    double area = 0;          ///< In the scale's unit, if there is a scale.
    std::uint32_t colour = 0; ///< The median inside it, as 0xRRGGBB.
    double brightness = 0;    ///< Of that colour, from 0 to 255.
    std::string className;
    std::size_t classIndex = 0; ///< In Counts::classes.

    bool operator==(const Appearance&) const = default;
};

/// The class of whatever is like none of the examples.
inline constexpr std::string_view otherClass = "other";

struct ClassCount {
    std::string name;
    int count = 0;
    std::optional<double> value = std::nullopt;

    bool operator==(const ClassCount&) const = default;
};

/// Of a frame or a part of it.
struct Counts {
    std::string name;
    int count = 0;
    std::vector<ClassCount> classes; ///< The same ones in each part of a frame.

    /// If any class has a value.
    std::optional<double> total() const;
    bool operator==(const Counts&) const = default;
};

/// For a new class, or another example of one. Sizes are real if they can be, so that the camera may move.
ClassExample classExampleOf(const Appearance& appearance, std::string name, std::optional<double> value, bool hasScale);

} // namespace houghscope
