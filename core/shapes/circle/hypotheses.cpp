#include "core/geometry.h"
#include "core/shapes/circle/selection.h"
#include "core/shapes/circle/tuning.h"

#include <algorithm>

namespace houghscope {
namespace {

using enum Hypothesis::Role;

constexpr std::string_view voting = "circle votes";
constexpr std::string_view selection = "circle selection";

const Circle& circleOf(const Recovery& found)
{
    return std::get<Circle>(found.shape);
}

void addRadiusHypotheses(std::vector<Hypothesis>& hypotheses, const Miss& miss, const Circle& drawn)
{
    const CircleSpaceParams& space = miss.result.resolved.of<Circle>().space;
    const double tolerance = 1.5 * toleranceOf(drawn);
    const auto add = [&](std::string_view key, double limit, const std::string& side) {
        const auto reason = [&miss, &space, key, side](const Recovery& found) {
            const double radius = circleOf(found).radius;
            const std::string setting = side + " " + settingOf(miss, key);
            return space.radiusMin <= radius && radius <= space.radiusMax
                       ? "its radius is " + rounded(radius) + ", but the first, rough estimate falls " + setting
                       : "radius " + rounded(radius) + " is " + setting;
        };
        hypotheses.push_back({Bound, voting, key, {{{key, rounded(limit)}}}, reason});
    };
    if (space.radiusMax < drawn.radius + tolerance)
        add("radius-max", std::ceil(drawn.radius + tolerance), "above");
    if (space.radiusMin > drawn.radius - tolerance)
        add("radius-min", std::max(2.0, std::floor(drawn.radius - tolerance)), "below");
}

Hypothesis polarityHypothesis(const Miss& miss)
{
    return {Filter, voting, "polarity", {{{"polarity", "any"}}}, [&miss](const Recovery&) {
                const bool wantsBright = miss.result.params.of<Circle>().space.polarity == Polarity::Bright;
                return std::string("it is not ") + (wantsBright ? "brighter" : "darker") +
                       " than its surroundings, as " + settingOf(miss, "polarity") + " demands";
            }};
}

/// The detection whose centre is nearest to the drawn one.
Circle rivalOf(const Miss& miss, const Circle& drawn)
{
    return std::ranges::min(miss.result.shapes<Circle>(), {},
                            [&](const Circle& c) { return length(c.centre - drawn.centre); });
}

Hypothesis nestedHypothesis(const Miss& miss, const Circle& rival)
{
    return {Filter, selection, "nested", {{{"nested", "all"}}}, [&miss, rival](const Recovery&) {
                return "it shares its centre with a circle of radius " + rounded(rival.radius) + ", which " +
                       settingOf(miss, "nested") + " keeps instead";
            }};
}

Hypothesis distanceHypothesis(const Miss& miss, const Circle& drawn, const Circle& rival)
{
    const double apart = std::min(length(rival.centre - drawn.centre), miss.result.params.of<Circle>().distance);
    return {Filter, selection, "circle-distance", alternatives("circle-distance", {std::floor(0.8 * apart), 0.0}),
            [&miss, rival](const Recovery& found) {
                return "a stronger circle's centre is " + rounded(length(rival.centre - circleOf(found).centre)) +
                       " px away, within " + settingOf(miss, "circle-distance");
            }};
}

/// Down to the usual score it only filters. Below that it widens the search, until any short arc is a circle.
Hypothesis scoreHypothesis(const Miss& miss, Hypothesis::Role role)
{
    const double minPercent = role == Filter ? 100 * usualScore : 20;
    const double threshold = miss.result.resolved.of<Circle>().score.value_or(usualScore);
    std::vector<double> scores = stepsDown(100 * threshold, 0.92, minPercent);
    for (double& score : scores)
        score /= 100;
    return {role, selection, "circle-score", alternatives("circle-score", scores),
            [&miss, threshold](const Recovery& found) {
                const double score = circleOf(found).score;
                return score < threshold ? "score " + rounded(score, 2) + " is below " + settingOf(miss, "circle-score")
                                         : "its centre gets too few votes for the search that goes with " +
                                               settingOf(miss, "circle-score");
            }};
}

} // namespace

std::vector<Hypothesis> CircleTuning::hypotheses(const Miss& miss) const
{
    const auto& drawn = std::get<Circle>(miss.example.drawn);
    const Params& params = miss.result.params;
    std::vector<Hypothesis> hypotheses;
    addRadiusHypotheses(hypotheses, miss, drawn);
    if (std::ssize(miss.result.shapes<Circle>()) == params.of<Circle>().maxCount)
        hypotheses.push_back(countHypothesis(miss, selection, "max-circles", params.of<Circle>().maxCount));
    if (!miss.result.shapes<Circle>().empty()) {
        hypotheses.push_back(distanceHypothesis(miss, drawn, rivalOf(miss, drawn)));
        hypotheses.push_back(nestedHypothesis(miss, rivalOf(miss, drawn)));
    }
    hypotheses.push_back(polarityHypothesis(miss));
    hypotheses.push_back(scoreHypothesis(miss, Filter));
    hypotheses.push_back(strokeHypothesis(miss, selection));
    hypotheses.push_back(defaultHypothesis(miss, voting, "circle-method", "gives its centre no peak"));
    hypotheses.push_back(scoreHypothesis(miss, Setting));
    return hypotheses;
}

} // namespace houghscope
