#pragma once

#include "core/geometry.h"
#include "core/shapes/kind_params.h"

#include <cstdint>

namespace houghscope {

struct Circle {
    Point centre;
    double radius = 0;
    double score = 0;       ///< The share of the whole outline with an edge nearby that faces the right way.
    double residual = 0;    ///< Root mean square distance of those edges from the circle, in pixels.
    double radiusError = 0; ///< The radius's standard error, in pixels.

    bool operator==(const Circle&) const = default;
};

enum class CircleMethod : std::uint8_t { Gradient, Classic };
enum class Polarity : std::uint8_t { Any, Bright, Dark };
enum class Nested : std::uint8_t { All, Outer, Strongest };

struct CircleSpaceParams {
    CircleMethod method = CircleMethod::Gradient;
    Auto<double> radiusMin;
    Auto<double> radiusMax;
    Polarity polarity = Polarity::Any;

    bool operator==(const CircleSpaceParams&) const = default;
};

template <>
struct KindParams<Circle> {
    CircleSpaceParams space = {};
    Auto<double> score;
    double distance = 0;
    Nested nested = Nested::All;
    int maxCount = 2000;
    double clutter = 1;

    bool operator==(const KindParams&) const = default;
};

const Kind& kindOf(const Circle& circle);

} // namespace houghscope
