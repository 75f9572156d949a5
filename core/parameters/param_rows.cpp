#include "core/parameters/param_rows.h"

#include <algorithm>
#include <cctype>
#include <cmath>

namespace houghscope::rows {
namespace {

bool isWord(std::string_view value, std::string_view word)
{
    return std::ranges::equal(trimmed(value), word, [](unsigned char a, char b) { return std::tolower(a) == b; });
}

} // namespace

ParamSpec text(const About& about, decltype(ParamSpec::get) get, decltype(ParamSpec::set) set)
{
    ParamSpec spec;
    spec.key = about.key;
    spec.label = about.label;
    spec.group = about.group;
    spec.unit = about.unit;
    spec.help = about.help;
    spec.advanced = about.advanced;
    spec.get = std::move(get);
    spec.set = [key = about.key, set = std::move(set)](Params& params, std::string_view value) {
        try {
            set(params, value);
        } catch (const ParamError& error) {
            throw ParamError(std::string(key) + ": " + error.what());
        }
    };
    return spec;
}

ParamSpec notAbove(std::string_view key, ParamSpec spec)
{
    spec.notAbove = key;
    return spec;
}

ParamSpec withHistogram(ParamSpec spec)
{
    spec.hasHistogram = true;
    return spec;
}

bool isAuto(std::string_view value)
{
    return isWord(value, autoText);
}

} // namespace houghscope::rows

namespace houghscope {

double parseInRange(std::string_view value, const ParamRange& range, bool isInteger)
{
    const double number = parseNumber(value);
    if (number < range.min || number > range.max)
        throw ParamError(formatNumber(number) + " is out of range; use " + formatNumber(range.min) + " to " +
                         formatNumber(range.max));
    if (isInteger && std::fmod(number - range.min, range.step) != 0)
        throw ParamError(formatNumber(number) + " is not one of " + formatNumber(range.min) + ", " +
                         formatNumber(range.min + range.step) + " ... " + formatNumber(range.max));
    return number;
}

std::size_t parseChoice(std::string_view value, const std::vector<std::string_view>& choices)
{
    const auto found =
        std::ranges::find_if(choices, [value](std::string_view word) { return rows::isWord(value, word); });
    if (found == choices.end())
        throw ParamError("'" + std::string(value) + "' is not one of " + joined(choices, ", "));
    return static_cast<std::size_t>(found - choices.begin());
}

} // namespace houghscope
