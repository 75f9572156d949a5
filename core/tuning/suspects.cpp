#include "core/tuning/suspects.h"

#include "core/formats/param_table.h"

#include <algorithm>
#include <cmath>

namespace houghscope {

using enum Suspect::Role;

std::vector<Suspect> suspectsOf(const Loss& loss)
{
    const auto stretch = stretchOf(loss.shape);
    std::vector<Suspect> suspects =
        stretch ? straightSuspects(loss, *stretch) : circleSuspects(loss, std::get<Circle>(loss.shape));
    std::ranges::move(edgeSuspects(loss), std::back_inserter(suspects));

    const Params& params = loss.result.params;
    for (Suspect& suspect : suspects) {
        std::erase_if(suspect.remedies, [&](const Changes& remedy) {
            return std::ranges::all_of(
                remedy, [&](const Change& change) { return paramSpec(change.key).get(params) == change.value; });
        });
    }
    std::erase_if(suspects, [](const Suspect& suspect) { return suspect.remedies.empty(); });
    std::vector<Suspect> byRole;
    for (const Suspect::Role role : {Bar, Filter, Setting})
        std::ranges::copy_if(suspects, std::back_inserter(byRole), [role](const Suspect& s) { return s.role == role; });
    return byRole;
}

std::string settingOf(const Loss& loss, std::string_view key)
{
    const ParamSpec& spec = paramSpec(key);
    const std::string chosen = spec.get(loss.result.resolved);
    return std::string(key) + " " + chosen + (chosen == spec.get(loss.result.params) ? "" : " (auto)");
}

Suspect countSuspect(const Loss& loss, std::string_view stage, std::string_view key, int count)
{
    std::vector<double> counts;
    for (const double factor : {1.5, 2.0, 4.0, 10.0, 0.0})
        counts.push_back(std::ceil(factor * count));
    return {Filter, stage, key, alternatives(key, counts), [&loss, key](const Recovery& found) {
                return "it is number " + std::to_string(found.index + 1) + " by strength, beyond " +
                       settingOf(loss, key);
            }};
}

Suspect strokeSuspect(const Loss& loss, std::string_view stage, double width)
{
    const std::vector<double> widths{std::floor(width / 2), 0, 12, 24, 48};
    return {Setting, stage, "stroke-width", alternatives("stroke-width", widths),
            [&loss, width](const Recovery& found) {
                const std::string setting =
                    "stroke-width " + rounded(width) + (loss.result.params.strokeWidth ? "" : " (auto)");
                return found.result.params.strokeWidth < width
                           ? "it is taken as one side of a stroke, as an opposite edge lies within " + setting
                           : "it runs between two edges that are farther apart than " + setting;
            }};
}

Suspect defaultSuspect(const Loss& loss, std::string_view stage, std::string_view key, std::string_view effect)
{
    return {Setting, stage, key, {{{key, paramSpec(key).get({})}}}, [&loss, key, effect](const Recovery&) {
                return settingOf(loss, key) + " " + std::string(effect);
            }};
}

std::vector<double> stepsDown(double start, double factor, double least)
{
    std::vector<double> steps;
    for (double value = start; value > least;) {
        value = std::max(std::floor(factor * value), least);
        steps.push_back(value);
    }
    return steps;
}

} // namespace houghscope
