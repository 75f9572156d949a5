#include "core/shapes/line/kind.h"
#include "core/shapes/line/tuning.h"

#include <algorithm>
#include <numeric>

namespace houghscope {
namespace {

using enum Hypothesis::Role;

constexpr std::string_view voting = "line votes";
constexpr std::string_view selection = "line selection";

void addThetaHypotheses(std::vector<Hypothesis>& hypotheses, const Miss& miss, double theta)
{
    const LineSpaceParams& space = miss.result.params.of<Line>().space;
    const auto add = [&](std::string_view key, double limit, const std::string& side) {
        hypotheses.push_back({Bound, voting, key, {{{key, rounded(limit)}}}, [&miss, key, side](const Recovery& found) {
                                  return "theta " + rounded(std::get<Line>(found.shape).thetaDeg) + " is " + side +
                                         " " + settingOf(miss, key);
                              }});
    };
    if (theta - drawnAngleMargin < space.thetaMin)
        add("theta-min", std::max(0.0, std::floor(theta - drawnAngleMargin)), "below");
    if (theta + drawnAngleMargin > space.thetaMax)
        add("theta-max", std::min(180.0, std::ceil(theta + drawnAngleMargin)), "above");
}

Hypothesis votesHypothesis(const Miss& miss, const Segment& drawn)
{
    // With fewer, what lies along the drawn line is chance.
    const double minimum = std::clamp(std::floor(0.1 * lengthOf(drawn)), 10.0, 30.0);
    const double threshold = miss.result.resolved.of<Line>().votes.value_or(0);
    return {Filter, selection, "line-votes", alternatives("line-votes", stepsDown(threshold, 0.85, minimum)),
            [&miss](const Recovery& found) {
                return "its " + std::to_string(std::get<Line>(found.shape).votes) + " votes are not above " +
                       settingOf(miss, "line-votes");
            }};
}

Hypothesis mergeHypothesis(const Miss& miss, const Segment& drawn)
{
    const double distance = miss.result.resolved.of<Line>().distance.value_or(0);
    return {Filter, selection, "line-distance", alternatives("line-distance", stepsDown(distance, 0.6, 2)),
            [&miss, drawn](const Recovery&) {
                const auto apart = [&](const Line& line) {
                    return std::midpoint(std::abs(offsetFrom(line, drawn.from)), std::abs(offsetFrom(line, drawn.to)));
                };
                return "it merges into a stronger line " +
                       rounded(apart(std::ranges::min(miss.result.shapes<Line>(), {}, apart))) + " px away, at " +
                       settingOf(miss, "line-distance");
            }};
}

} // namespace

std::vector<Hypothesis> LineTuning::hypotheses(const Miss& miss) const
{
    const auto& drawn = std::get<Segment>(miss.example.drawn);
    std::vector<Hypothesis> hypotheses;
    if (!miss.result.params.angles.empty())
        hypotheses.push_back(anglesHypothesis(miss, selection, member<Line, &Line::thetaDeg>));
    const KindParams<Line>& params = miss.result.params.of<Line>();
    addThetaHypotheses(hypotheses, miss, thetaOf(drawn));
    hypotheses.push_back(countHypothesis(miss, selection, "max-lines", params.maxCount));
    hypotheses.push_back(votesHypothesis(miss, drawn));
    if (!miss.result.shapes<Line>().empty())
        hypotheses.push_back(mergeHypothesis(miss, drawn));
    hypotheses.push_back(defaultHypothesis(miss, voting, "theta-step", "spreads its votes over many cells"));
    hypotheses.push_back(defaultHypothesis(miss, voting, "rho-step", "gives it no peak of its own"));
    hypotheses.push_back(
        defaultHypothesis(miss, selection, "line-refine", "neither fits lines nor centres them on strokes"));
    hypotheses.push_back(strokeHypothesis(miss, selection));
    return hypotheses;
}

} // namespace houghscope
