#include "core/formats/text.h"
#include "core/geometry/point_math.h"
#include "core/shapes/circle/verdict.h"
#include "core/shapes/strokes.h"
#include "core/tuning/suspects.h"

#include <algorithm>

namespace houghscope {
namespace {

using enum Suspect::Role;

constexpr std::string_view voting = "circle votes";
constexpr std::string_view selection = "circle selection";

const Circle& circleOf(const Recovery& found)
{
    return found.result.circles.at(found.index);
}

void addRadiusSuspects(std::vector<Suspect>& suspects, const Loss& loss, const Circle& drawn)
{
    const CircleSpaceParams& space = loss.result.resolved.circleSpace;
    const double reach = 1.5 * toleranceOf(drawn);
    const auto add = [&](std::string_view key, double limit, const std::string& side) {
        const auto reason = [&loss, &space, key, side](const Recovery& found) {
            const double radius = circleOf(found).radius;
            const std::string setting = side + " " + settingOf(loss, key);
            return space.radiusMin <= radius && radius <= space.radiusMax
                       ? "its radius is " + rounded(radius) + ", but the first, rough estimate falls " + setting
                       : "radius " + rounded(radius) + " is " + setting;
        };
        suspects.push_back({Bar, voting, key, {{{key, rounded(limit)}}}, reason});
    };
    if (space.radiusMax < drawn.radius + reach)
        add("radius-max", std::ceil(drawn.radius + reach), "above");
    if (space.radiusMin > drawn.radius - reach)
        add("radius-min", std::max(2.0, std::floor(drawn.radius - reach)), "below");
}

Suspect polaritySuspect(const Loss& loss)
{
    return {Filter, voting, "polarity", {{{"polarity", "any"}}}, [&loss](const Recovery&) {
                const bool wantsBright = loss.result.params.circleSpace.polarity == Polarity::Bright;
                return std::string("it is not ") + (wantsBright ? "brighter" : "darker") +
                       " than its surroundings, as " + settingOf(loss, "polarity") + " demands";
            }};
}

/// The detection whose centre is nearest to the drawn one.
Circle rivalOf(const Loss& loss, const Circle& drawn)
{
    return std::ranges::min(loss.result.circles, {}, [&](const Circle& c) { return length(c.centre - drawn.centre); });
}

Suspect nestedSuspect(const Loss& loss, const Circle& rival)
{
    return {Filter, selection, "nested", {{{"nested", "all"}}}, [&loss, rival](const Recovery&) {
                return "it shares its centre with a circle of radius " + rounded(rival.radius) + ", which " +
                       settingOf(loss, "nested") + " keeps instead";
            }};
}

Suspect distanceSuspect(const Loss& loss, const Circle& drawn, const Circle& rival)
{
    const double apart = std::min(length(rival.centre - drawn.centre), loss.result.params.circles.distance);
    return {Filter, selection, "circle-distance", alternatives("circle-distance", {std::floor(0.8 * apart), 0.0}),
            [&loss, rival](const Recovery& found) {
                return "a stronger circle's centre is " + rounded(length(rival.centre - circleOf(found).centre)) +
                       " px away, within " + settingOf(loss, "circle-distance");
            }};
}

/// The detector asks more of small circles in clutter, until both of these parameters are set.
Suspect speckSuspect(const Loss& loss, const Circle& drawn)
{
    const Params& params = loss.result.params;
    const double smallest = params.circleSpace.radiusMin.value_or(std::max(2.0, std::floor(0.6 * drawn.radius)));
    const Changes both{{"radius-min", formatNumber(smallest)},
                       {"circle-score", formatNumber(params.circles.score.value_or(usualScore))}};
    return {Filter, selection, params.circles.score ? "radius-min" : "circle-score", {both}, [](const Recovery& found) {
                return "with radius " + rounded(circleOf(found).radius) + " and score " +
                       rounded(circleOf(found).score, 2) +
                       " it passes for a speck of clutter while circle-score or radius-min is auto";
            }};
}

Suspect scoreSuspect(const Loss& loss)
{
    // Below this, any short arc is a circle.
    constexpr double leastPercent = 20;
    const double threshold = loss.result.resolved.circles.score.value_or(usualScore);
    std::vector<double> scores = stepsDown(100 * threshold, 0.92, leastPercent);
    for (double& score : scores)
        score /= 100;
    return {Filter, selection, "circle-score", alternatives("circle-score", scores),
            [&loss, threshold](const Recovery& found) {
                const Circle& circle = circleOf(found);
                const std::string score = "score " + rounded(circle.score, 2);
                const std::string setting = settingOf(loss, "circle-score");
                const bool needsLess = found.result.params.circles.score < circle.score - 0.15;
                const std::string why = needsLess ? ", and its broken or rough outline needs lower still" : "";
                return circle.score < threshold
                           ? score + " is below " + setting + why
                           : "with " + score + " and an outline " + rounded(circle.residual) +
                                 " px off round, it is too broken or rough for its size at " + setting;
            }};
}

} // namespace

std::vector<Suspect> circleSuspects(const Loss& loss, const Circle& drawn)
{
    const Params& params = loss.result.params;
    std::vector<Suspect> suspects;
    addRadiusSuspects(suspects, loss, drawn);
    if (std::ssize(loss.result.circles) == params.circles.maxCount)
        suspects.push_back(countSuspect(loss, selection, "max-circles", params.circles.maxCount));
    if (!loss.result.circles.empty()) {
        suspects.push_back(distanceSuspect(loss, drawn, rivalOf(loss, drawn)));
        suspects.push_back(nestedSuspect(loss, rivalOf(loss, drawn)));
    }
    suspects.push_back(polaritySuspect(loss));
    suspects.push_back(speckSuspect(loss, drawn));
    suspects.push_back(scoreSuspect(loss));
    suspects.push_back(strokeSuspect(loss, selection, params.strokeWidth.value_or(roundStrokeWidth)));
    suspects.push_back(defaultSuspect(loss, voting, "circle-method", "gives its centre no peak"));
    return suspects;
}

} // namespace houghscope
