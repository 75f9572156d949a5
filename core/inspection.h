#pragma once

#include "core/params.h"

#include <filesystem>

namespace houghscope {

enum class Quantity : std::uint8_t { Diameter, Radius, Length, Distance, Gap, Angle, Concentricity };

struct Measurement {
    double value = 0;                  ///< In degrees, or in the scale's unit, or without a scale in pixels.
    std::optional<double> uncertainty; ///< One standard deviation, from the scatter of the edges.
    Segment span;                      ///< Where it is drawn in the picture. For an angle, a point on each arm.
    std::optional<Point> vertex;       ///< Of an angle, unless its arms are nearly parallel.

    bool operator==(const Measurement&) const = default;
};

/// A shape at its nominal place, in the part's own coordinates.
struct Feature {
    std::string name;
    std::size_t kind = 0;       ///< Shape::index().
    std::vector<double> values; ///< The kind's geometry. A line is given by the ends of its edge, like a segment.

    bool operator==(const Feature&) const = default;
};

struct Check {
    std::string name;
    Quantity quantity = Quantity::Diameter;
    std::vector<std::size_t> features; ///< One or two of the plan's.
    std::optional<double> min;
    std::optional<double> max;

    bool operator==(const Check&) const = default;
};

struct Plan {
    Params params;
    std::vector<Feature> features;
    std::vector<Check> checks;
    /// The part fits in more than one way round and any will do, so the least turned is taken.
    bool isSymmetric = false;

    bool operator==(const Plan&) const = default;
};

/// From UTF-8; a lens file is looked for in `folder`. Throws ParamError, naming the place and the cause.
Plan parsePlan(std::string_view json, const std::filesystem::path& folder = {});
/// The same from a file, whose name the messages begin with.
Plan loadPlan(const std::filesystem::path& path);
std::string formatPlan(const Plan& plan);

enum class Presence : std::uint8_t { Found, Absent, Ambiguous };

/// Takes the part's coordinates to the plane's: a turn, then a shift.
struct PartPose {
    Point origin;
    double angleDeg = 0;
};

struct CheckResult {
    Check check;
    std::optional<Measurement> measurement; ///< Empty if a feature was not found.
    bool passes = false;
};

struct FeatureResult {
    std::string name;
    Point place; ///< Where its middle should be, in the picture.
    bool isFound = false;
    bool isChecked = false; ///< The others only serve to locate the part.
};

struct Inspection {
    Presence part = Presence::Absent;
    PartPose pose;                       ///< If the part was found,
    std::vector<FeatureResult> features; ///< and likewise.
    std::vector<CheckResult> checks;
    bool passes = false;
};

} // namespace houghscope
