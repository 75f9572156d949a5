#include "core/shapes/curve_tuning.h"

#include "core/param_table.h"
#include "core/text.h"

#include <algorithm>

namespace houghscope {
namespace {

using enum Hypothesis::Role;

/// With nothing unwanted nearby, the range that works has no end, and so no middle. It is taken to end at this factor
/// from the wanted figures.
constexpr double figureTolerance = 1.6;

double meanOffset(const Shape& from, const Shape& to)
{
    constexpr int count = 16;
    return meanDistance(pointsAlong({kindOf(from), from}, count), to);
}

Change limitAt(const FigureLimit& limit, double value)
{
    return {limit.key, rounded(inRange(limit.key, value), limit.decimals)};
}

} // namespace

Hypothesis limitHypothesis(const Miss& miss, std::string_view stage, const FigureLimit& limit, double drawn)
{
    const double current = parseNumber(paramSpec(limit.key).get(miss.result.resolved));

    const double wider = limit.isUpper ? std::max(drawn, current) : std::min(drawn, current);
    const double start = drawn <= 0 ? current : wider;
    std::vector<Changes> remedies;
    for (const double factor : {1.1, 1.25, figureTolerance})
        remedies.push_back({limitAt(limit, limit.isUpper ? start * factor : start / factor)});
    return {Filter, stage, limit.key, remedies, [&miss, limit](const Recovery& found) {
                return std::string(limit.figure) + " " + rounded(limit.read(found.shape), limit.decimals) +
                       (limit.isUpper ? " is above " : " is below ") + settingOf(miss, limit.key);
            }};
}

double CurveTuning::misfit(const Shape& detected, const Shape& drawn) const
{
    return std::max(meanOffset(detected, drawn), meanOffset(drawn, detected)) / tolerance(drawn);
}

Shape CurveTuning::snapped(const Shape& /*drawn*/, const Shape& detected) const
{
    return detected;
}

std::vector<Hypothesis> curveHypotheses(const Miss& miss, std::string_view stage, std::span<const FigureLimit> limits,
                                        std::string_view countKey, int maxCount)
{
    std::vector<Hypothesis> hypotheses;
    for (const FigureLimit& limit : limits)
        hypotheses.push_back(limitHypothesis(miss, stage, limit, limit.read(miss.example.drawn)));
    if (std::ssize(shapesOf(miss.result, *miss.example.kind)) == maxCount)
        hypotheses.push_back(countHypothesis(miss, stage, countKey, maxCount));
    hypotheses.push_back(strokeHypothesis(miss, stage));
    return hypotheses;
}

void openLimits(Params& params, std::span<const FigureLimit> limits, std::span<const Shape> wanted)
{
    for (const FigureLimit& limit : limits) {
        const auto [minimum, maximum] = std::ranges::minmax(wanted, {}, limit.read);
        const double value =
            limit.isUpper ? limit.read(maximum) * figureTolerance + 1 : limit.read(minimum) / figureTolerance;
        params = changed(params, {limitAt(limit, value)});
    }
}

std::vector<Threshold> limitThresholds(const Params& open, std::span<const FigureLimit> limits)
{
    // Each limit may close in by the square of the reach by which it was opened.
    constexpr double travel = figureTolerance * figureTolerance;
    std::vector<Threshold> thresholds;
    for (const FigureLimit& limit : limits) {
        const double sign = limit.isUpper ? -1 : 1;
        const double start = parseNumber(paramSpec(limit.key).get(open));
        thresholds.push_back({[limit, sign](const Shape& shape) { return sign * limit.read(shape) + limit.slack; },
                              [limit, sign](Params& params, double value) {
                                  paramSpec(limit.key).set(params, formatNumber(inRange(limit.key, sign * value)));
                              },
                              sign * start, sign * inRange(limit.key, limit.isUpper ? start / travel : start * travel),
                              limit.scatter});
    }
    return thresholds;
}

} // namespace houghscope
