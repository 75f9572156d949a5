#pragma once

#include "core/tuning/change.h"
#include "core/tuning/example.h"

#include <functional>

namespace houghscope {

/// What is known of a missed shape before anything is changed.
struct Miss {
    Example example;
    Result result;       ///< With its kind searched for.
    double gradient = 0; ///< The median along the shape, in the units of the Canny thresholds.
};

/// The shape as a changed run has found it.
struct Recovery {
    Result result;
    Shape shape;
    std::size_t index = 0;       ///< Among those of its kind.
    std::size_t edgesBefore = 0; ///< The edge pixels along it without and with the changes.
    std::size_t edgesAfter = 0;
};

/// A parameter that may have lost the shape.
struct Hypothesis {
    enum class Role : std::uint8_t {
        Bound,   ///< Rules the shape out, or nearly so, whatever the picture holds.
        Filter,  ///< Drops some detections. Easing it loses none, so it combines with any other change.
        Setting, ///< Changes what is seen, for better or worse.
    };

    Role role;
    std::string_view stage;
    std::string_view key;
    std::vector<Changes> remedies; ///< Mildest first.
    std::function<std::string(const Recovery&)> reason;
};

/// Likeliest first. They refer to `miss`.
std::vector<Hypothesis> hypothesesOf(const Miss& miss);

/// Those of the stages up to the edges.
std::vector<Hypothesis> edgeHypotheses(const Miss& miss);

/// A key and its value, with what `auto` chose: "line-votes 80 (auto)".
std::string settingOf(const Miss& miss, std::string_view key);

/// For a parameter that keeps the strongest `count`.
Hypothesis countHypothesis(const Miss& miss, std::string_view stage, std::string_view key, int count);
Hypothesis strokeHypothesis(const Miss& miss, std::string_view stage);
/// For a parameter that is not at its default and has no better story.
Hypothesis defaultHypothesis(const Miss& miss, std::string_view stage, std::string_view key, std::string_view effect);

/// Whole numbers, each `factor` of the last, from below `start` down to `least`.
std::vector<double> stepsDown(double start, double factor, double least);

} // namespace houghscope
