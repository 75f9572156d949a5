#include "core/example.h"

#include "core/kind_tuning.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace houghscope {
namespace {

constexpr int outlineSamples = 360;

/// A candidate's misfit(). Nobody can draw, or fit, the part of a curve that lies outside the picture, so where a
/// drawing leaves it, a match of the rest will do.
auto misfitInView(const Example& example, Size frame)
{
    const bool isCurve =
        example.kind == &kindOf(example.drawn) && std::holds_alternative<EllipticArc>(outlineOf(example));
    return [&example, frame,
            drawn = isCurve ? pointsInView(example, frame) : std::vector<CurvePoint>()](const Candidate& one) {
        const double whole = misfit(one.shape, example);
        if (whole <= 1 || !std::isfinite(whole) || drawn.empty() || drawn.size() == outlineSamples)
            return whole;
        const double tolerance = toleranceOf(example);
        // Most candidates are far away.
        if (distance(one.shape, drawn[drawn.size() / 2].position) > 2 * tolerance)
            return whole;
        return std::max(meanDistance(drawn, one.shape),
                        meanDistance(pointsInView({*example.kind, one.shape}, frame), example.drawn)) /
               tolerance;
    };
}

} // namespace

std::vector<const Kind*> drawnKinds()
{
    std::vector<const Kind*> drawn(kinds().begin(), kinds().end());
    std::erase_if(drawn, [](const Kind* kind) { return &kind->tuning().drawnAs() != kind; });
    std::ranges::sort(drawn, {}, [](const Kind* kind) { return kind->tuning().drawing().place; });
    return drawn;
}

Example exampleOf(const Shape& drawn, const Params& params)
{
    const Kind& own = kindOf(drawn);
    if (own.isSought(params))
        return {own, drawn};
    for (const Kind* kind : kinds()) {
        // A line is what a stroke stands for unless segments are asked for.
        if (&kind->tuning().drawnAs() == &own && (kind->isSought(params) || kind->isUnbounded))
            return {*kind, drawn};
    }
    return {own, drawn};
}

std::optional<Example> exampleOfDetection(const Shape& detected, Size frame)
{
    const Kind& kind = kindOf(detected);
    if (const auto* match = std::get_if<Match>(&detected))
        return Example(kind, Circle{match->centre, match->radius});
    if (!kind.isUnbounded)
        return Example(kind, detected);
    const auto visible = kind.outline(detected, frame);
    return visible ? std::optional(Example(kind, std::get<Segment>(*visible))) : std::nullopt;
}

Curve outlineOf(const Example& example)
{
    return kindOf(example.drawn).outline(example.drawn, {}).value_or(Curve());
}

std::vector<CurvePoint> pointsAlong(const Example& example, int count)
{
    const Curve outline = outlineOf(example);
    std::vector<CurvePoint> points(count);
    for (int i = 0; i < count; ++i)
        points[i] = pointOn(outline, (i + 0.5) / count);
    return points;
}

std::vector<CurvePoint> pointsInView(const Example& example, Size frame)
{
    std::vector<CurvePoint> points = pointsAlong(example, outlineSamples);
    std::erase_if(points, [frame](const CurvePoint& point) {
        const auto [x, y] = point.position;
        return x < -0.5 || y < -0.5 || x > frame.width - 0.5 || y > frame.height - 0.5;
    });
    return points;
}

double meanDistance(std::span<const CurvePoint> points, const Shape& shape)
{
    double sum = 0;
    for (const CurvePoint& point : points)
        sum += distance(shape, point.position);
    return points.empty() ? std::numeric_limits<double>::infinity() : sum / static_cast<double>(points.size());
}

double toleranceOf(const Example& example)
{
    return example.kind->tuning().tolerance(example.drawn);
}

double misfit(const Shape& detected, const Example& example)
{
    return &kindOf(detected) == example.kind ? example.kind->tuning().misfit(detected, example.drawn)
                                             : std::numeric_limits<double>::infinity();
}

std::span<const Candidate> shapesOf(const Result& result, const Kind& kind)
{
    return std::ranges::equal_range(result.kept, kind.index(), {}, kindIndexOf);
}

std::optional<std::size_t> findExample(const Result& result, const Example& example)
{
    const std::span<const Candidate> shapes = shapesOf(result, *example.kind);
    const auto misfitOf = misfitInView(example, result.frame.size);
    const auto best = std::ranges::min_element(shapes, {}, misfitOf);
    if (best == shapes.end() || misfitOf(*best) > 1)
        return std::nullopt;
    return best - shapes.begin();
}

const Candidate* findRejected(const Result& result, const Example& example)
{
    const auto misfitOf = misfitInView(example, result.frame.size);
    const auto found = std::ranges::find_if(result.rejected, [&](const Candidate& one) { return misfitOf(one) <= 1; });
    return found == result.rejected.end() ? nullptr : &*found;
}

} // namespace houghscope
