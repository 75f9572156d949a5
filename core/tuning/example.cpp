#include "core/example.h"

#include "core/kind_tuning.h"

#include <algorithm>
#include <limits>

namespace houghscope {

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
    const auto best =
        std::ranges::min_element(shapes, {}, [&](const Candidate& one) { return misfit(one.shape, example); });
    if (best == shapes.end() || misfit(best->shape, example) > 1)
        return std::nullopt;
    return best - shapes.begin();
}

const Candidate* findRejected(const Result& result, const Example& example)
{
    const auto found =
        std::ranges::find_if(result.rejected, [&](const Candidate& one) { return misfit(one.shape, example) <= 1; });
    return found == result.rejected.end() ? nullptr : &*found;
}

} // namespace houghscope
