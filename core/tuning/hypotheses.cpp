#include "core/evidence/significance.h"
#include "core/kind_tuning.h"
#include "core/param_table.h"

#include <algorithm>
#include <cmath>

namespace houghscope {

using enum Hypothesis::Role;

namespace {

/// Going back to the usual significance only filters less. Going below it lets false shapes in, so that is a last
/// resort.
Hypothesis significanceHypothesis(const Miss& miss, Hypothesis::Role role)
{
    const double minimum = miss.result.resolved.significance.value_or(0);
    const double usual = minSignificance({});
    const Candidate* rejected = findRejected(miss.result, miss.example);
    std::vector<double> values;
    if (rejected != nullptr && rejected->rejection && rejected->rejection->key == "significance")
        values.push_back(inRange("significance", std::floor(rejected->rejection->value)));
    // Any lower, and chance would put a shape wherever one is drawn.
    for (const double value : {usual, -5.0, -15.0}) {
        if (value < (values.empty() ? minimum : values.back()))
            values.push_back(value);
    }
    std::erase_if(values, [&](double value) { return (value >= usual) != (role == Filter); });
    return {role, "judging", "significance", alternatives("significance", values), [&miss](const Recovery& found) {
                const double own = shapesOf(found.result, *miss.example.kind)[found.index].significance;
                return own < miss.result.resolved.significance
                           ? "significance " + rounded(own) + " is below " + settingOf(miss, "significance")
                           : "surer shapes explain its edges, and what is left is below " +
                                 settingOf(miss, "significance");
            }};
}

} // namespace

std::vector<Hypothesis> hypothesesOf(const Miss& miss)
{
    std::vector<Hypothesis> hypotheses = miss.example.kind->tuning().hypotheses(miss);
    hypotheses.push_back(significanceHypothesis(miss, Filter));
    std::ranges::move(edgeHypotheses(miss), std::back_inserter(hypotheses));
    hypotheses.push_back(significanceHypothesis(miss, Setting));

    const Params& params = miss.result.params;
    for (Hypothesis& hypothesis : hypotheses) {
        std::erase_if(hypothesis.remedies, [&](const Changes& remedy) {
            return std::ranges::all_of(
                remedy, [&](const Change& change) { return paramSpec(change.key).get(params) == change.value; });
        });
    }
    std::erase_if(hypotheses, [](const Hypothesis& hypothesis) { return hypothesis.remedies.empty(); });
    std::vector<Hypothesis> byRole;
    for (const Hypothesis::Role role : {Bound, Filter, Setting})
        std::ranges::copy_if(hypotheses, std::back_inserter(byRole),
                             [role](const Hypothesis& s) { return s.role == role; });
    return byRole;
}

std::string settingOf(const Miss& miss, std::string_view key)
{
    const ParamSpec& spec = paramSpec(key);
    const std::string chosen = spec.get(miss.result.resolved);
    return std::string(key) + " " + chosen + (chosen == spec.get(miss.result.params) ? "" : " (auto)");
}

Hypothesis countHypothesis(const Miss& miss, std::string_view stage, std::string_view key, int count)
{
    std::vector<double> counts;
    for (const double factor : {1.5, 2.0, 4.0, 10.0, 0.0})
        counts.push_back(std::ceil(factor * count));
    return {Filter, stage, key, alternatives(key, counts), [&miss, key](const Recovery& found) {
                return "it is number " + std::to_string(found.index + 1) + " by strength, beyond " +
                       settingOf(miss, key);
            }};
}

Hypothesis strokeHypothesis(const Miss& miss, std::string_view stage)
{
    const double width = miss.result.params.strokeWidth.value_or(miss.example.kind->strokeWidth);
    const std::vector<double> widths{std::floor(width / 2), 0, 12, 24, 48};
    return {Setting, stage, "stroke-width", alternatives("stroke-width", widths),
            [&miss, width](const Recovery& found) {
                const std::string setting =
                    "stroke-width " + rounded(width) + (miss.result.params.strokeWidth ? "" : " (auto)");
                return found.result.params.strokeWidth < width
                           ? "it is taken as one side of a stroke, as an opposite edge lies within " + setting
                           : "it runs between two edges that are farther apart than " + setting;
            }};
}

Hypothesis defaultHypothesis(const Miss& miss, std::string_view stage, std::string_view key, std::string_view effect)
{
    return {Setting, stage, key, {{{key, paramSpec(key).get({})}}}, [&miss, key, effect](const Recovery&) {
                return settingOf(miss, key) + " " + std::string(effect);
            }};
}

std::vector<double> stepsDown(double start, double factor, double minimum)
{
    std::vector<double> steps;
    for (double value = start; value > minimum;) {
        value = std::max(std::floor(factor * value), minimum);
        steps.push_back(value);
    }
    return steps;
}

} // namespace houghscope
