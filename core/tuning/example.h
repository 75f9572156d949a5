#pragma once

#include "core/shapes/shape_math.h"

#include <optional>
#include <variant>

namespace houghscope {

/// A whole line, known by a stretch of it.
struct LineSpan {
    Point from;
    Point to;

    bool operator==(const LineSpan&) const = default;
};

/// A shape that a person points out, in the order of FindParams. It is only as exact as a hand draws.
using Example = std::variant<LineSpan, Segment, Circle>;

/// A straight stroke is a segment if the parameters look for segments, and otherwise a line.
Example straightExample(Point from, Point to, const FindParams& find);

/// The flag of `find` for the example's kind.
bool& findsKindOf(FindParams& find, const Example& example);

/// How far an outline may lie from the example and still be it, in pixels.
double toleranceOf(const Example& example);

/// The distance between a detection and an example, as a share of the tolerance. Above 1 they are different shapes.
double misfit(const Line& line, const Example& example);
double misfit(const Segment& segment, const Example& example);
double misfit(const Circle& circle, const Example& example);

/// The position, in the result's list of that kind, of the detection that is the example.
std::optional<std::size_t> findExample(const Result& result, const Example& example);

/// The ends of a straight example.
std::optional<Segment> stretchOf(const Example& example);

} // namespace houghscope
