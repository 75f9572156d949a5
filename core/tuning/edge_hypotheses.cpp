#include "core/kind_tuning.h"
#include "core/region.h"

#include <algorithm>

namespace houghscope {
namespace {

using enum Hypothesis::Role;

std::string edgeCounts(const Recovery& found)
{
    return std::to_string(found.edgesBefore) + " edge pixels lie along it, against " +
           std::to_string(found.edgesAfter) + " after the change";
}

Hypothesis regionHypothesis(const Miss& miss)
{
    std::vector<Region> regions = miss.result.params.regions.included;
    regions.push_back(regionAround(outlineOf(miss.example), 2 * toleranceOf(miss.example) + 4));
    return {Bound, "edges", "region", {{{"region", formatRegions(regions)}}}, [](const Recovery& found) {
                return "it reaches outside the regions: " + edgeCounts(found);
            }};
}

Hypothesis exclusionHypothesis(const Miss& miss)
{
    const std::vector<Region>& all = miss.result.params.regions.excluded;
    std::vector<std::string> values;
    for (const Region& lifted : all) {
        std::vector<Region> others = all;
        std::erase(others, lifted);
        values.push_back(formatRegions(others));
    }
    values.emplace_back();
    return {Bound, "edges", "exclude", alternatives("exclude", values),
            [](const Recovery& found) { return "an exclusion covers it: " + edgeCounts(found); }};
}

Hypothesis faintHypothesis(const Miss& miss)
{
    const double high = miss.result.resolved.canny.high.value_or(0);
    const bool isFaint = miss.gradient <= high;
    std::vector<Changes> remedies;
    for (const double share : {0.8, 0.5, 0.25})
        remedies.push_back(cannyAt(std::max(2.0, share * std::min(miss.gradient, high))));
    return {Setting, "edges", isFaint ? "canny-high" : "canny-low", remedies, [&miss, isFaint](const Recovery& found) {
                return isFaint ? "its gradient of about " + rounded(miss.gradient, 0) + " is not above " +
                                     settingOf(miss, "canny-high")
                               : "parts of it fade below " + settingOf(miss, "canny-low") + ": " + edgeCounts(found);
            }};
}

/// For a parameter that decides what Canny sees. Thresholds set by hand are left as they are.
Hypothesis pictureHypothesis(const Miss& miss, std::string_view stage, std::string_view key,
                             const std::vector<std::string>& values, std::string_view effect)
{
    return {Setting, stage, key, alternatives(key, values), [&miss, key, effect](const Recovery& found) {
                return settingOf(miss, key) + " " + std::string(effect) + ": " + edgeCounts(found);
            }};
}

void addBlurHypotheses(std::vector<Hypothesis>& hypotheses, const Miss& miss)
{
    const int blur = miss.result.params.gradient.blur;
    std::vector<std::string> less;
    std::vector<std::string> more;
    for (const int side : {1, 3, 5, 9, 15, 25}) {
        if (side < blur)
            less.insert(less.begin(), std::to_string(side));
        else
            more.push_back(std::to_string(side));
    }
    hypotheses.push_back(pictureHypothesis(miss, "blur", "blur", less, "smooths it away"));
    hypotheses.push_back(pictureHypothesis(miss, "blur", "blur", more, "leaves its edge ragged with noise"));
}

} // namespace

std::vector<Hypothesis> edgeHypotheses(const Miss& miss)
{
    const Params& params = miss.result.params;
    std::vector<Hypothesis> hypotheses;
    if (!params.regions.included.empty())
        hypotheses.push_back(regionHypothesis(miss));
    hypotheses.push_back(exclusionHypothesis(miss));
    hypotheses.push_back(
        pictureHypothesis(miss, "edges", "edges", {"canny"}, "takes every pixel but black as an edge"));
    if (params.gradient.source == EdgeSource::Input)
        return hypotheses;

    // Thresholds set by hand are the first to blame. Going below the automatic ones lets noise in, so that comes last.
    const bool isByHand = params.canny.low || params.canny.high;
    if (isByHand)
        hypotheses.push_back(faintHypothesis(miss));
    if (miss.result.frame.format != PixelFormat::Gray)
        hypotheses.push_back(pictureHypothesis(miss, "grey", "channel", {"gray", "saturation", "red", "green", "blue"},
                                               "shows it with too little contrast"));
    addBlurHypotheses(hypotheses, miss);
    if (!isByHand)
        hypotheses.push_back(faintHypothesis(miss));
    hypotheses.push_back(
        pictureHypothesis(miss, "equalise", "equalize", {"off", "clahe"}, "leaves it too faint beside the rest"));
    hypotheses.push_back(pictureHypothesis(miss, "gradient", "aperture", {"3"}, "does not suit it"));
    return hypotheses;
}

} // namespace houghscope
