#include "core/metrology/relations.h"

#include "core/curve.h"
#include "core/geometry.h"
#include "core/metrology/poses.h"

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

/// The diameter of the zone about the true position that holds the centre.
Measurement positionOf(const Curve& outline, Point truePosition)
{
    const Point centre = middleOf(outline);
    return {2 * distance(centre, truePosition), {}, {centre, centre}, {}};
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
        return distanceOf(outlines[0], outlines[1]);
    case Quantity::Parallelism: {
        // What the tilt alone adds to the zone.
        const auto& [from, to] = std::get<Segment>(outlines[0]);
        return {std::abs(cross(to - from, directionOf(outlines[1]))), {}, {}, {}};
    }
    case Quantity::Roundness:
    case Quantity::Straightness:
    case Quantity::Position:
        break;
    }
    return spanning(middleOf(outlines[0]), middleOf(outlines[0]));
}

/// With the uncertainty that the parts' errors give it. Their doubts may be one and the same, so those add up.
template <typename Evaluate>
Measurement propagated(std::span<const Gauged> parts, const Evaluate& evaluate)
{
    std::vector<Curve> outlines(parts.size());
    std::ranges::transform(parts, outlines.begin(), &Gauged::outline);
    Measurement result = evaluate(outlines);
    const auto effectOf = [&](std::size_t part, const std::vector<Curve>& variations) {
        double effect = 0;
        for (const Curve& variation : variations) {
            outlines[part] = variation;
            effect = std::hypot(effect, (evaluate(outlines).value - result.value) / OutlineFit::errorStep);
        }
        outlines[part] = parts[part].outline;
        return effect;
    };
    double scatter = 0;
    double doubt = 0;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        scatter = std::hypot(scatter, effectOf(i, parts[i].variations));
        doubt += effectOf(i, parts[i].doubts);
    }
    if (std::ranges::none_of(parts, [](auto& part) { return part.variations.empty(); }))
        result.uncertainty = std::hypot(scatter, doubt);
    return result;
}

double distanceTo(const Curve& outline, Point point)
{
    if (const auto* line = std::get_if<Segment>(&outline))
        return distance(footOn(*line, point), point);
    return std::abs(distance(middleOf(outline), point) - std::get<EllipticArc>(outline).a);
}

/// Of the places of each outline from the other.
Extremes separationOf(const Gauged& one, const Gauged& other)
{
    const auto from = [](const Gauged& part, const Gauged& to) {
        return extremesOf(part.form,
                          [&](const Form::Place& place) { return distanceTo(to.outline, place.position()); });
    };
    const Extremes first = from(one, other);
    const Extremes second = from(other, one);
    const Extremes& minimum = first.min < second.min ? first : second;
    const Extremes& greatest = first.max > second.max ? first : second;
    return {minimum.min, greatest.max, minimum.minAt, greatest.maxAt};
}

/// Only a size has them.
std::optional<Extremes> gaugedExtremes(Quantity quantity, std::span<const Gauged> parts, double value)
{
    if (quantity == Quantity::Diameter || quantity == Quantity::Radius) {
        const Extremes radii = radiusExtremes(std::get<EllipticArc>(parts[0].outline), parts[0].form);
        const double factor = quantity == Quantity::Diameter ? 2 : 1;
        return Extremes{factor * radii.min, factor * radii.max, radii.minAt, radii.maxAt};
    }
    if (quantity == Quantity::Distance && isStraight(parts[0].outline) && isStraight(parts[1].outline))
        return separationOf(parts[0], parts[1]);
    if (quantity != Quantity::Gap || value <= 0)
        return std::nullopt;
    const Extremes narrowest = separationOf(parts[0], parts[1]);
    return Extremes{narrowest.min, value, narrowest.minAt, narrowest.minAt};
}

/// The width of the zone that holds the first part's edge. Noise can only widen it, by anything up to its own range.
void measureZone(Quantity quantity, std::span<const Gauged> parts, Measurement& result)
{
    const Gauged& part = parts[0];
    const Extremes zone =
        quantity == Quantity::Parallelism
            ? extremesOf(part.form, [way = directionOf(parts[1].outline)](
                                        const Form::Place& place) { return cross(way, place.position()); })
            : minimumZone(part.outline, part.form);
    const double width = zone.max - zone.min;
    const double noise = std::min(part.form.noiseRange, width);
    result.value = width - noise / 2;
    result.uncertainty = std::hypot(result.uncertainty.value_or(0), noise / 4);
    const auto* line = std::get_if<Segment>(&part.outline);
    result.span = line != nullptr ? *line : Segment{zone.maxAt, zone.maxAt};
}

/// From real units throughout.
Measurement inPicture(Measurement result, bool isLength, const Gauge& gauge)
{
    result.span = {gauge.toPicture(result.span.from), gauge.toPicture(result.span.to)};
    if (result.vertex)
        result.vertex = gauge.toPicture(*result.vertex);
    const double factor = isLength ? gauge.correctionAt(middleOf(result.span)) : 1;
    result.value *= factor;
    if (result.uncertainty)
        *result.uncertainty *= factor;
    if (const auto& real = result.extremes)
        result.extremes = {factor * real->min, factor * real->max, gauge.toPicture(real->minAt),
                           gauge.toPicture(real->maxAt)};
    return result;
}

} // namespace

bool isDeviation(Quantity quantity)
{
    return quantity >= Quantity::Concentricity;
}

std::string_view unmetNeed(Quantity quantity, std::span<const Curve> outlines)
{
    const auto straight = std::ranges::count_if(outlines, isStraight);
    const auto circular = std::ranges::count_if(outlines, isCircular);
    const bool isOne = outlines.size() == 1;
    const bool isTwo = outlines.size() == 2;
    switch (quantity) {
    case Quantity::Diameter:
    case Quantity::Radius:
    case Quantity::Roundness:
        return isOne && circular == 1 ? "" : "one circular feature";
    case Quantity::Parallelism:
        return isTwo && straight == 2 && angleBetween(outlines[0], outlines[1]) < nearlyParallelDeg
                   ? ""
                   : "a straight feature and a parallel datum";
    case Quantity::Position:
        return !outlines.empty() && !isStraight(outlines[0]) ? "" : "a feature with a centre, and then any datums";
    case Quantity::Length:
    case Quantity::Straightness:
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
    std::vector quantities{Quantity::Diameter,   Quantity::Radius,
                           Quantity::Length,     isNested ? Quantity::Concentricity : Quantity::Distance,
                           Quantity::Gap,        Quantity::Angle,
                           Quantity::Roundness,  Quantity::Straightness,
                           Quantity::Parallelism};
    if (outlines.size() == 1)
        quantities.push_back(Quantity::Position);
    std::erase_if(quantities, [&](Quantity quantity) { return !unmetNeed(quantity, outlines).empty(); });
    return quantities;
}

Measurement measure(Quantity quantity, std::span<const Gauged> parts, const Gauge& gauge)
{
    Measurement result = propagated(parts, [&](std::span<const Curve> outlines) {
        // On the part that it is taught on, a position is 0, give or take its centre's errors.
        return quantity == Quantity::Position ? positionOf(outlines[0], middleOf(parts[0].outline))
                                              : evaluate(quantity, outlines);
    });
    if (std::ranges::none_of(parts, [](const Gauged& part) { return part.form.places.empty(); })) {
        result.extremes = gaugedExtremes(quantity, parts, result.value);
        if (quantity == Quantity::Roundness || quantity == Quantity::Straightness || quantity == Quantity::Parallelism)
            measureZone(quantity, parts, result);
    }
    return inPicture(result, quantity != Quantity::Angle, gauge);
}

Measurement measurePosition(std::span<const Gauged> parts, std::span<const Curve> placed, const Gauge& gauge)
{
    const Point nominal = middleOf(placed[0]);
    double extent = gauge.pixelSize();
    for (const Curve& datum : placed)
        extent = std::max(extent, distance(pointOn(datum, 0).position, nominal));
    const auto evaluate = [&](std::span<const Curve> outlines) {
        std::vector<Pairing> datums;
        for (std::size_t i = 1; i < outlines.size(); ++i)
            datums.push_back({placed[i], outlines[i]});
        return positionOf(outlines[0], refined({}, datums, extent)(nominal));
    };
    return inPicture(propagated(parts, evaluate), true, gauge);
}

} // namespace houghscope
