#include "core/param_table.h"
#include "core/text.h"

#include <algorithm>
#include <cmath>

namespace houghscope {

Params changed(Params params, const Changes& changes)
{
    for (const Change& change : changes)
        paramSpec(change.key).set(params, change.value);
    return params;
}

Changes changesBetween(const Params& from, const Params& to)
{
    Changes changes;
    for (const ParamSpec& spec : paramTable()) {
        if (spec.get(from) != spec.get(to))
            changes.push_back({spec.key, spec.get(to)});
    }
    return changes;
}

std::vector<Changes> alternatives(std::string_view key, const std::vector<std::string>& values)
{
    std::vector<Changes> all(values.size());
    std::ranges::transform(values, all.begin(), [key](const std::string& value) { return Changes{{key, value}}; });
    return all;
}

std::vector<Changes> alternatives(std::string_view key, const std::vector<double>& values)
{
    std::vector<std::string> texts(values.size());
    std::ranges::transform(values, texts.begin(), [](double value) { return rounded(value, 2); });
    return alternatives(key, texts);
}

Changes cannyAt(double high)
{
    return {{"canny-low", rounded(std::floor(high / 2))}, {"canny-high", rounded(std::ceil(high))}};
}

Changes cannyAuto()
{
    return {{"canny-low", std::string(autoText)}, {"canny-high", std::string(autoText)}};
}

std::string anglesText(const std::vector<AngleRange>& ranges)
{
    Params params;
    params.angles = ranges;
    return paramSpec("angles").get(params);
}

AngleRange anglesAround(double first, double last, double margin)
{
    return {std::fmod(std::floor(first - margin) + 180, 180), std::fmod(std::ceil(last + margin), 180)};
}

std::string rounded(double value, int decimals)
{
    const double scale = std::pow(10, decimals);
    // Adding zero turns -0 into 0.
    return formatNumber(std::round(value * scale) / scale + 0.0);
}

double inRange(std::string_view key, double value)
{
    const ParamRange& range = paramSpec(key).range;
    return std::clamp(value, range.min, range.max);
}

std::string pointText(Point point)
{
    return "(" + rounded(point.x) + ", " + rounded(point.y) + ")";
}

} // namespace houghscope
