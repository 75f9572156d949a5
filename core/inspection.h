#pragma once

#include "core/params.h"

#include <filesystem>

namespace houghscope {

enum class Quantity : std::uint8_t {
    Diameter,
    Radius,
    Length,
    Distance,
    Gap,
    Angle,
    Concentricity,
    Roundness,
    Straightness,
    Parallelism,
    Position,
};

/// What a gauge would find of a size whose outline is not perfect, and where in the picture.
struct Extremes {
    double min = 0;
    double max = 0;
    Point minAt;
    Point maxAt;

    bool operator==(const Extremes&) const = default;
};

struct Measurement {
    double value = 0;                  ///< In degrees, or in the scale's unit, or without a scale in pixels.
    std::optional<double> uncertainty; ///< One standard deviation, from the edges' scatter and the light's doubts.
    Segment span;                      ///< Where it is drawn in the picture. For an angle, a point on each arm.
    std::optional<Point> vertex;       ///< Of an angle, unless its arms are nearly parallel.
    std::optional<Extremes> extremes = std::nullopt;

    bool operator==(const Measurement&) const = default;
};

/// What lies inside a round outline, or to the left of a straight one as the screen shows it from its first end.
enum class EdgePolarity : std::uint8_t { Any, Dark, Bright, Stroke };

/// A shape at its nominal place, in the part's own coordinates.
struct Feature {
    std::string name;
    std::size_t kind = 0;       ///< Shape::index().
    std::vector<double> values; ///< The kind's geometry. A line is given by the ends of its edge, like a segment.
    EdgePolarity polarity = EdgePolarity::Any;
    bool isClear = false; ///< A closed outline with nothing inside it, such as an open hole.

    bool operator==(const Feature&) const = default;
};

struct Check {
    std::string name;
    Quantity quantity = Quantity::Diameter;
    std::vector<std::size_t> features; ///< One or two of the plan's; for a position, its datums follow.
    std::optional<double> min;
    std::optional<double> max;
    bool needsWholeOutline = true; ///< Otherwise only the fitted value is judged.

    bool operator==(const Check&) const = default;
};

struct Plan {
    Params params;
    std::vector<Feature> features;
    std::vector<Check> checks;
    /// The part fits in more than one way round and any will do, so the least turned is taken.
    bool isSymmetric = false;
    // NOLINTNEXTLINE(readability-redundant-member-init): lets it be left out.
    std::string name = {}; ///< For reports. loadPlan() gives its file's name to a plan that has none.
    /// A good part. One that has gained or lost outline against it fails.
    std::optional<StoredPicture> reference = std::nullopt;

    bool isEmpty() const { return checks.empty() && !reference; }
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

/// Why a check failed.
enum class FailReason : std::uint8_t {
    None,
    NotFound,
    OutOfLimits,
    BrokenOutline, ///< A stretch of an outline has no edge near it.
    OutOfForm,     ///< The value is within the limits, but one of its extremes is not.
    InDoubt,       ///< It is within the limits by less than two uncertainties.
};

struct CheckResult {
    Check check;
    std::optional<Measurement> measurement; ///< Empty if a feature was not found.
    bool passes = false;
    FailReason reason = FailReason::NotFound;
    std::optional<Point> flaw = std::nullopt; ///< Where in the picture the outline is broken or out of form.
};

enum class FeatureState : std::uint8_t { Found, Missing, WrongPolarity, Obstructed, OutOfView };

struct FeatureResult {
    std::string name;
    Point place; ///< Where its middle should be, in the picture.
    bool isFound = false;
    bool isChecked = false; ///< The others only locate the part, and must be there.
    FeatureState state = FeatureState::Missing;
};

/// Edges that the part has and the reference lacks, or the other way round.
struct OutlineChange {
    bool isGained = false;
    std::vector<Point> polyline; ///< In the picture.
};

struct Inspection {
    Presence part = Presence::Absent;
    PartPose pose;                       ///< If the part was found,
    std::vector<FeatureResult> features; ///< and likewise.
    std::vector<CheckResult> checks;
    bool passes = false;

    std::optional<Circle> bounds = std::nullopt;   ///< In the picture, round the part or whatever is in its place.
    bool isInView = false;                         ///< All of that is within the frame and the regions.
    bool touchesBorder = false;                    ///< The part's body, or a hand on it, runs out of view.
    std::optional<Point> otherPart = std::nullopt; ///< Where in the picture a second part lies.
    std::optional<double> gamma = std::nullopt;    ///< That the edges were measured with.

    // NOLINTNEXTLINE(readability-redundant-member-init): lets it be left out.
    std::vector<OutlineChange> changes = {}; ///< Longest first.

    // These two are set by whoever counts the parts of a stream.
    bool isWaiting = false; ///< Nothing is in view, so the frame has no verdict.
    int partNumber = 0;     ///< From 1, or 0 while waiting and outside a stream.
};

} // namespace houghscope
