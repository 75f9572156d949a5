#include "core/shapes/circle/tuning.h"

#include "core/error.h"
#include "core/evidence/limits.h"
#include "core/param_table.h"
#include "core/shapes/circle/kind.h"
#include "core/shapes/circle/selection.h"

#include <algorithm>
#include <numbers>

namespace houghscope {
namespace {

using enum SearchAxis::Type;
using Numbers = std::vector<double>;

constexpr auto radiusOf = member<Circle, &Circle::radius>;

/// Centres may have to keep most of the distance that the wanted ones do, which drops the detail inside a circle.
SearchAxis centreDistanceAxis(const std::vector<LabelledFrame>& frames)
{
    double minimum = paramSpec("circle-distance").range.max;
    for (const LabelledFrame& labelled : frames) {
        for (const Example& first : labelled.wanted) {
            for (const Example& second : labelled.wanted) {
                const auto* a = std::get_if<Circle>(&first.drawn);
                const auto* b = std::get_if<Circle>(&second.drawn);
                if (a != nullptr && b != nullptr)
                    minimum = std::min(minimum, a == b ? 2 * a->radius : length(a->centre - b->centre));
            }
        }
    }
    return {Choice, alternatives("circle-distance", Numbers{0, std::floor(0.7 * minimum)})};
}

} // namespace

const KindTuning& CircleKind::tuning() const
{
    static const CircleTuning tuning;
    return tuning;
}

const Kind& CircleTuning::drawnAs() const
{
    return kindOf(Circle());
}

const Drawing& CircleTuning::drawing() const
{
    static constexpr Drawing drawing{.name = "circle",
                                     .syntax = "X,Y,R",
                                     .help = "The circle that was missed.",
                                     .gesture = "Drag across {} circle, from rim to rim",
                                     .askKey = "A",
                                     .markModifiers = "Shift",
                                     .stage = "circle fit",
                                     .place = 0};
    return drawing;
}

Shape CircleTuning::drawnThrough(std::span<const Point> points) const
{
    return Circle{0.5 * (points[0] + points[1]), distance(points[0], points[1]) / 2};
}

void CircleTuning::checkDrawn(const Shape& drawn) const
{
    if (radiusOf(drawn) < 1)
        throw ParamError("the radius must be at least 1 px");
}

double CircleTuning::tolerance(const Shape& drawn) const
{
    return 1.5 + 0.1 * radiusOf(drawn);
}

double CircleTuning::misfit(const Shape& detected, const Shape& drawn) const
{
    // A shift moves the outline by 2 / pi of its length, on average.
    const double shift =
        2 / std::numbers::pi * length(std::get<Circle>(detected).centre - std::get<Circle>(drawn).centre);
    return (shift + std::abs(radiusOf(detected) - radiusOf(drawn))) / tolerance(drawn);
}

Shape CircleTuning::snapped(const Shape& /*drawn*/, const Shape& detected) const
{
    return detected;
}

std::string CircleTuning::inWords(const Shape& detected) const
{
    const auto& circle = std::get<Circle>(detected);
    return "a circle at " + pointText(circle.centre) + " with radius " + rounded(circle.radius) + " and score " +
           rounded(circle.score, 2);
}

void CircleTuning::reset(Params& params) const
{
    params.of<Circle>() = {};
}

std::vector<SearchAxis> CircleTuning::axes(const std::vector<LabelledFrame>& frames) const
{
    using Texts = std::vector<std::string>;
    return {{Narrowing, alternatives("polarity", Texts{"bright", "dark", "any"})},
            {Choice, alternatives("nested", Texts{"all", "outer", "strongest"})},
            {Ordered, alternatives("circle-score", Numbers{0.15, usualScore, 0.5})},
            {Choice, alternatives("circle-clutter", Numbers{1, 0.5, 0})},
            centreDistanceAxis(frames)};
}

Changes CircleTuning::restart() const
{
    return {{"circle-score", "0.38"}, {"nested", "strongest"}};
}

void CircleTuning::openThresholds(Params& params, std::span<const Shape> wanted) const
{
    // With nothing unwanted nearby, the range that works has no end, and so no middle. It is taken to end at this
    // factor from the wanted sizes.
    constexpr double sizeTolerance = 1.6;
    const auto [smallest, largest] = std::ranges::minmax(wanted, {}, radiusOf);
    params.of<Circle>().space.radiusMin = inRange("radius-min", std::floor(radiusOf(smallest) / sizeTolerance));
    params.of<Circle>().space.radiusMax = inRange("radius-max", std::ceil(radiusOf(largest) * sizeTolerance) + 1);
    // A score below the usual one stays, since it also widens the search.
    params.of<Circle>().score = std::min(params.of<Circle>().score.value_or(usualScore), usualScore);
}

std::vector<Threshold> CircleTuning::thresholds(const Params& open, double /*diagonal*/) const
{
    // How much the same circle differs from one picture to the next.
    constexpr double radiusScatter = 0.15;
    constexpr double scoreScatter = 0.03;
    const double minimum = open.of<Circle>().space.radiusMin.value_or(0);
    const double maximum = open.of<Circle>().space.radiusMax.value_or(0);
    std::vector<Threshold> all{{[](const Shape& shape) { return radiusOf(shape) + sizeSlack; },
                                [](Params& params, double value) { params.of<Circle>().space.radiusMin = value; },
                                minimum, maximum, radiusScatter},
                               {[](const Shape& shape) { return sizeSlack - radiusOf(shape); },
                                [](Params& params, double value) {
                                    params.of<Circle>().space.radiusMax =
                                        std::max(-value, params.of<Circle>().space.radiusMin.value_or(0));
                                },
                                -maximum, -minimum, radiusScatter}};
    if (open.of<Circle>().score >= usualScore)
        all.push_back({member<Circle, &Circle::score>,
                       [](Params& params, double value) { params.of<Circle>().score = value; }, usualScore, 1,
                       scoreScatter});
    return all;
}

} // namespace houghscope
