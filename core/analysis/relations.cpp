#include "core/analysis/relations.h"

#include "core/geometry/angles.h"
#include "core/geometry/intersections.h"

#include <algorithm>

namespace houghscope {
namespace {

/// Lines within this angle have a distance, and their angle has no vertex worth drawing.
constexpr double nearlyParallelDeg = 5;

bool isStraight(const Curve& curve)
{
    return std::holds_alternative<Segment>(curve);
}

bool isCircular(const Curve& curve)
{
    const auto* arc = std::get_if<EllipticArc>(&curve);
    return arc != nullptr && arc->a == arc->b;
}

Point directionOf(const Curve& line)
{
    return normalized(std::get<Segment>(line).to - std::get<Segment>(line).from);
}

double angleBetween(const Curve& line, const Curve& other)
{
    const Point a = directionOf(line);
    const Point b = directionOf(other);
    return toDegrees(std::atan2(std::abs(cross(a, b)), std::abs(dot(a, b))));
}

Measurement spanning(Point from, Point to)
{
    return {distance(from, to), {}, {from, to}, {}};
}

Measurement distanceOf(const Curve& one, const Curve& other)
{
    if (!isStraight(one))
        return spanning(middleOf(one),
                        isStraight(other) ? footOn(std::get<Segment>(other), middleOf(one)) : middleOf(other));
    if (!isStraight(other))
        return distanceOf(other, one);
    // Midway between their middles, so that the order of the two does not matter.
    const Point between = 0.5 * (middleOf(one) + middleOf(other));
    return spanning(footOn(std::get<Segment>(one), between), footOn(std::get<Segment>(other), between));
}

/// Between the outlines where they are nearest; negative where they overlap.
Measurement gapOf(const Curve& one, const Curve& other)
{
    const auto radiusOf = [](const Curve& curve) { return isStraight(curve) ? 0 : std::get<EllipticArc>(curve).a; };
    if (radiusOf(one) < radiusOf(other))
        return gapOf(other, one);
    const Measurement apart = distanceOf(one, other);
    const auto [centre, otherCentre] = apart.span;
    const Point way = apart.value > 0 ? 1 / apart.value * (otherCentre - centre) : Point{1, 0};
    const bool isNested = !isStraight(other) && apart.value < radiusOf(one);
    const Segment span{centre + radiusOf(one) * way, otherCentre + (isNested ? 1 : -1) * radiusOf(other) * way};
    return {(isNested ? -1 : 1) * dot(span.to - span.from, way), {}, span, {}};
}

Measurement angleOf(std::span<const Curve> outlines)
{
    if (outlines.size() == 3) {
        const Point vertex = middleOf(outlines[1]);
        const Point a = middleOf(outlines[0]) - vertex;
        const Point b = middleOf(outlines[2]) - vertex;
        return {toDegrees(std::atan2(std::abs(cross(a, b)), dot(a, b))), {}, {vertex + a, vertex + b}, vertex};
    }
    Measurement angle{angleBetween(outlines[0], outlines[1]), {}, {middleOf(outlines[0]), middleOf(outlines[1])}, {}};
    const auto vertex = crossing(std::get<Segment>(outlines[0]), std::get<Segment>(outlines[1]));
    if (!vertex || angle.value < nearlyParallelDeg)
        return angle;
    const auto armOf = [&](const Curve& line) {
        const auto& [from, to] = std::get<Segment>(line);
        return 0.5 * ((distance(from, *vertex) > distance(to, *vertex) ? from : to) - *vertex);
    };
    const Point first = armOf(outlines[0]);
    const Point second = armOf(outlines[1]);
    // An obtuse corner is drawn by its supplement, which the value is, unless the eye takes it for square.
    const bool isObtuse = dot(first, second) < 0 && angle.value < 90 - nearlyParallelDeg;
    angle.span = {*vertex + first, *vertex + (isObtuse ? -1 : 1) * second};
    angle.vertex = vertex;
    return angle;
}

/// In real units throughout.
Measurement evaluate(Quantity quantity, std::span<const Curve> outlines)
{
    switch (quantity) {
    case Quantity::Diameter:
    case Quantity::Radius: {
        const auto& arc = std::get<EllipticArc>(outlines[0]);
        const Point rim = pointOn(arc, arc.sweepDeg < 360 ? 0.5 : 0.875).position;
        return spanning(quantity == Quantity::Radius ? arc.centre : 2 * arc.centre - rim, rim);
    }
    case Quantity::Length:
        return spanning(std::get<Segment>(outlines[0]).from, std::get<Segment>(outlines[0]).to);
    case Quantity::Gap:
        return gapOf(outlines[0], outlines[1]);
    case Quantity::Angle:
        return angleOf(outlines);
    case Quantity::Distance:
    case Quantity::Concentricity:
        break;
    }
    return distanceOf(outlines[0], outlines[1]);
}

} // namespace

std::string_view unmetNeed(Quantity quantity, std::span<const Curve> outlines)
{
    const auto straight = std::ranges::count_if(outlines, isStraight);
    const auto circular = std::ranges::count_if(outlines, isCircular);
    const bool isOne = outlines.size() == 1;
    const bool isTwo = outlines.size() == 2;
    switch (quantity) {
    case Quantity::Diameter:
    case Quantity::Radius:
        return isOne && circular == 1 ? "" : "one circular feature";
    case Quantity::Length:
        return isOne && straight == 1 ? "" : "one straight feature";
    case Quantity::Gap:
        return isTwo && circular > 0 && circular + straight == 2 ? ""
                                                                 : "a circular feature and a circular or straight one";
    case Quantity::Angle:
        return isTwo && straight == 2 ? "" : "two straight features";
    case Quantity::Concentricity:
        return isTwo && straight == 0 ? "" : "two features with centres";
    case Quantity::Distance:
        break;
    }
    return isTwo && (straight < 2 || angleBetween(outlines[0], outlines[1]) < nearlyParallelDeg)
               ? ""
               : "two features that are not crossing lines";
}

std::vector<Quantity> usefulQuantities(std::span<const Curve> outlines)
{
    // One centre inside the other's outline.
    const auto holds = [&](std::size_t outer, std::size_t inner) {
        const auto* arc = std::get_if<EllipticArc>(&outlines[outer]);
        return arc != nullptr && distance(arc->centre, middleOf(outlines[inner])) < arc->b;
    };
    const bool isNested = unmetNeed(Quantity::Concentricity, outlines).empty() && (holds(0, 1) || holds(1, 0));
    std::vector quantities{Quantity::Diameter, Quantity::Radius,
                           Quantity::Length,   isNested ? Quantity::Concentricity : Quantity::Distance,
                           Quantity::Gap,      Quantity::Angle};
    std::erase_if(quantities, [&](Quantity quantity) { return !unmetNeed(quantity, outlines).empty(); });
    return quantities;
}

Measurement measure(Quantity quantity, std::span<const Gauged> parts, const Gauge& gauge)
{
    std::vector<Curve> outlines(parts.size());
    std::ranges::transform(parts, outlines.begin(), &Gauged::outline);
    Measurement result = evaluate(quantity, outlines);

    double squares = 0;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        for (const Curve& variation : parts[i].variations) {
            outlines[i] = variation;
            const double change = (evaluate(quantity, outlines).value - result.value) / Gauged::errorStep;
            squares += change * change;
        }
        outlines[i] = parts[i].outline;
    }

    result.span = {gauge.toPicture(result.span.from), gauge.toPicture(result.span.to)};
    if (result.vertex)
        result.vertex = gauge.toPicture(*result.vertex);
    const double factor = quantity == Quantity::Angle ? 1 : gauge.correctionAt(middleOf(result.span));
    result.value *= factor;
    if (std::ranges::none_of(parts, [](auto& part) { return part.variations.empty(); }))
        result.uncertainty = factor * std::sqrt(squares);
    return result;
}

} // namespace houghscope
