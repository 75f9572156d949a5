#pragma once

#include "core/tuning/change.h"
#include "core/tuning/example.h"

#include <functional>

namespace houghscope {

/// What is known of a missed shape before anything is changed.
struct Loss {
    Example shape;
    Result result;       ///< With its kind searched for.
    double gradient = 0; ///< The median along the shape, in the units of the Canny thresholds.
};

/// The shape as a changed run has found it.
struct Recovery {
    Result result;
    std::size_t index = 0;
    std::size_t edgesBefore = 0; ///< The edge pixels along it without and with the changes.
    std::size_t edgesAfter = 0;
};

/// A parameter that may have lost the shape.
struct Suspect {
    enum class Role : std::uint8_t {
        Bar,     ///< Rules the shape out, or nearly so, whatever the picture holds.
        Filter,  ///< Drops some detections. Easing it loses none, so it combines with any other change.
        Setting, ///< Changes what is seen, for better or worse.
    };

    Role role;
    std::string_view stage;
    std::string_view key;
    std::vector<Changes> remedies; ///< Mildest first.
    std::function<std::string(const Recovery&)> reason;
};

/// Likeliest first. They refer to `loss`.
std::vector<Suspect> suspectsOf(const Loss& loss);

/// The parts of suspectsOf(): the stages up to the edges, and those after them.
std::vector<Suspect> edgeSuspects(const Loss& loss);
std::vector<Suspect> circleSuspects(const Loss& loss, const Circle& drawn);
std::vector<Suspect> straightSuspects(const Loss& loss, const Segment& drawn);

/// A key and its value, with what `auto` chose: "line-votes 80 (auto)".
std::string settingOf(const Loss& loss, std::string_view key);

/// For a parameter that keeps the strongest `count`.
Suspect countSuspect(const Loss& loss, std::string_view stage, std::string_view key, int count);
/// For stroke-width, which stands for `width`.
Suspect strokeSuspect(const Loss& loss, std::string_view stage, double width);
/// For a parameter that is not at its default and has no better story.
Suspect defaultSuspect(const Loss& loss, std::string_view stage, std::string_view key, std::string_view effect);

/// Whole numbers, each `factor` of the last, from below `start` down to `least`.
std::vector<double> stepsDown(double start, double factor, double least);

} // namespace houghscope
