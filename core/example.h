#pragma once

#include "core/kind.h"
#include "core/stage_view.h"

namespace houghscope {

/// A shape that a person points out. It is only as exact as a hand draws.
struct Example {
    const Kind* kind;
    Shape drawn; ///< Of the kind that KindTuning::drawnAs() gives: a line is known by a segment of it.

    Example(const Kind& sought, const Shape& shape)
        : kind(&sought)
        , drawn(shape)
    {
    }
    template <typename Geometry>
    Example(const Geometry& shape)
        requires std::convertible_to<Geometry, Shape>
        : Example(kindOf(shape), shape)
    {
    }

    bool operator==(const Example&) const = default;
};

/// The kinds that are drawn and labelled as themselves, the commonest first.
std::vector<const Kind*> drawnKinds();

/// A drawing stands for its own kind if that is searched for, and otherwise for any other that is drawn so.
Example exampleOf(const Shape& drawn, const Params& params);
/// Empty for a line that misses the picture.
std::optional<Example> exampleOfDetection(const Shape& detected, Size frame);

Curve outlineOf(const Example& example);
/// Evenly spread along it, with their normals.
std::vector<CurvePoint> pointsAlong(const Example& example, int count);
/// Such points, as far as they lie in the picture.
std::vector<CurvePoint> pointsInView(const Example& example, Size frame);
/// Infinite without points.
double meanDistance(std::span<const CurvePoint> points, const Shape& shape);

/// How far an outline may lie from the example and still be it, in pixels.
double toleranceOf(const Example& example);

/// The distance between a detection and an example, as a share of the tolerance. Above 1 they are different shapes.
double misfit(const Shape& detected, const Example& example);

/// The result's shapes of one kind, strongest first.
std::span<const Candidate> shapesOf(const Result& result, const Kind& kind);
/// The position, among the result's shapes of that kind, of the detection that is the example.
std::optional<std::size_t> findExample(const Result& result, const Example& example);

/// The surest of the rejected candidates that are the example; null if there is none.
const Candidate* findRejected(const Result& result, const Example& example);

/// A drawing moved onto the result's edges that it was meant to follow; nothing if under a third of it has any.
std::optional<Example> fittedToEdges(const Example& drawing, std::span<const EdgePoint> edges, const Result& result);

} // namespace houghscope
