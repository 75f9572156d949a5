#pragma once

#include "core/tuning/hypotheses.h"
#include "core/tuning/search_axes.h"

namespace houghscope {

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
