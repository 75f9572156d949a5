#pragma once

#include "core/example.h"
#include "core/param_table.h"
#include "core/tuning.h"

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

/// Whole numbers, each `factor` of the last, from below `start` down to `minimum`.
std::vector<double> stepsDown(double start, double factor, double minimum);

/// A parameter that the search varies, and the positions that it tries.
struct SearchAxis {
    enum class Type : std::uint8_t {
        Choice,    ///< Of equally good positions, the first is taken.
        Ordered,   ///< Of equally good neighbours, the middle one is taken.
        Narrowing, ///< A choice whose positions shut out shapes unlike the wanted ones.
        Canny,     ///< Ordered, but its positions depend on the others: see cannyPositions().
    };

    Type type;
    std::vector<Changes> positions;
};

KindSet wantedKinds(const std::vector<LabelledFrame>& frames);

/// Those that bear on the wanted shapes, the most telling first.
std::vector<SearchAxis> axesFor(const std::vector<LabelledFrame>& frames, const Params& start);

/// A change of several axes at once, from which a search that has come to rest starts again.
Changes restartFor(const std::vector<LabelledFrame>& frames, const Params& start);

/// Around the high threshold that `auto` chooses.
std::vector<Changes> cannyPositions(double automaticHigh);

/// How a person draws a shape, in the window or in a flag of `explain`.
struct Drawing {
    std::string_view name;    ///< Of the flag and the tools.
    std::string_view syntax;  ///< Of the flag, whose numbers are the kind's geometry.
    std::string_view help;    ///< Of the flag.
    std::string_view gesture; ///< With {} for an article and an adjective.
    std::string_view askKey;
    std::string_view markModifiers;
    std::string_view stage; ///< Where a shape is lost whose edges do not fit it.
    int place = 0;          ///< Among the tools and the columns of labels.
    std::size_t pointCount = 2;
};

/// A parameter that only sorts detections in or out: it keeps those whose value is above it.
struct Threshold {
    std::function<double(const Shape&)> value;
    std::function<void(Params&, double)> set;
    double low = 0;
    double high = 0;
    /// Values are taken to be this much worse than they are, so that no threshold rests on a difference of chance.
    double scatter = 0;
};

/// What labels, `explain` and `tune` need of a kind.
class KindTuning {
public:
    virtual ~KindTuning() = default;

    virtual const Kind& drawnAs() const = 0;
    virtual const Drawing& drawing() const = 0;
    /// From Drawing::pointCount points.
    virtual Shape drawnThrough(std::span<const Point> points) const = 0;
    /// Throws ParamError for a drawing too small to look for.
    virtual void checkDrawn(const Shape& drawn) const = 0;

    /// See toleranceOf() and misfit() in example.h.
    virtual double tolerance(const Shape& drawn) const = 0;
    virtual double misfit(const Shape& detected, const Shape& drawn) const = 0;
    /// The drawing, moved onto the detection that it is.
    virtual Shape snapped(const Shape& drawn, const Shape& detected) const = 0;
    virtual std::string inWords(const Shape& detected) const = 0;

    /// Its own parameters that may have lost the shape, likeliest first.
    virtual std::vector<Hypothesis> hypotheses(const Miss& miss) const = 0;

    /// Puts back the defaults of all that a search may change.
    virtual void reset(Params& params) const = 0;
    /// The most telling first.
    virtual std::vector<SearchAxis> axes(const std::vector<LabelledFrame>& frames) const = 0;
    /// Its part of restartFor().
    virtual Changes restart() const { return {}; }
    /// Opens its thresholds wide enough to pass the wanted shapes, of which there is at least one.
    virtual void openThresholds(Params& params, std::span<const Shape> wanted) const = 0;
    /// `diagonal` is the largest frame's.
    virtual std::vector<Threshold> thresholds(const Params& open, double diagonal) const = 0;
};

} // namespace houghscope
