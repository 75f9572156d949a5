#include "core/geometry/point_math.h"
#include "core/tuning/suspects.h"

#include <algorithm>

namespace houghscope {
namespace {

using enum Suspect::Role;

/// In whole pixels, with room for the edges on both sides.
Region regionAround(const Example& shape)
{
    const double margin = 2 * toleranceOf(shape) + 4;
    Region region;
    if (const auto stretch = stretchOf(shape)) {
        const Point along = margin * normalized(stretch->to - stretch->from);
        const Point aside = perpendicular(along);
        region = {Region::Shape::Polygon,
                  {stretch->from - along - aside, stretch->to + along - aside, stretch->to + along + aside,
                   stretch->from - along + aside}};
    } else {
        const auto& circle = std::get<Circle>(shape);
        const Point corner{circle.radius + margin, circle.radius + margin};
        region = {Region::Shape::Ellipse, {circle.centre - corner, circle.centre + corner}};
    }
    for (Point& point : region.points)
        point = {std::round(point.x), std::round(point.y)};
    return region;
}

std::string edgeCounts(const Recovery& found)
{
    return std::to_string(found.edgesBefore) + " edge pixels lie along it, against " +
           std::to_string(found.edgesAfter) + " after the change";
}

Suspect regionSuspect(const Loss& loss)
{
    std::vector<Region> regions = loss.result.params.regions.included;
    regions.push_back(regionAround(loss.shape));
    return {Bar, "edges", "region", {{{"region", formatRegions(regions)}}}, [](const Recovery& found) {
                return "it reaches outside the regions: " + edgeCounts(found);
            }};
}

Suspect exclusionSuspect(const Loss& loss)
{
    const std::vector<Region>& all = loss.result.params.regions.excluded;
    std::vector<std::string> values;
    for (const Region& lifted : all) {
        std::vector<Region> others = all;
        std::erase(others, lifted);
        values.push_back(formatRegions(others));
    }
    values.emplace_back();
    return {Bar, "edges", "exclude", alternatives("exclude", values),
            [](const Recovery& found) { return "an exclusion covers it: " + edgeCounts(found); }};
}

Suspect faintSuspect(const Loss& loss)
{
    const double high = loss.result.resolved.canny.high.value_or(0);
    const bool isFaint = loss.gradient <= high;
    std::vector<Changes> remedies;
    for (const double share : {0.8, 0.5, 0.25})
        remedies.push_back(cannyAt(std::max(2.0, share * std::min(loss.gradient, high))));
    return {Setting, "edges", isFaint ? "canny-high" : "canny-low", remedies, [&loss, isFaint](const Recovery& found) {
                return isFaint ? "its gradient of about " + rounded(loss.gradient, 0) + " is not above " +
                                     settingOf(loss, "canny-high")
                               : "parts of it fade below " + settingOf(loss, "canny-low") + ": " + edgeCounts(found);
            }};
}

/// For a parameter that decides what Canny sees. Thresholds set by hand are left as they are.
Suspect pictureSuspect(const Loss& loss, std::string_view stage, std::string_view key,
                       const std::vector<std::string>& values, std::string_view effect)
{
    return {Setting, stage, key, alternatives(key, values), [&loss, key, effect](const Recovery& found) {
                return settingOf(loss, key) + " " + std::string(effect) + ": " + edgeCounts(found);
            }};
}

void addBlurSuspects(std::vector<Suspect>& suspects, const Loss& loss)
{
    const int blur = loss.result.params.gradient.blur;
    std::vector<std::string> less;
    std::vector<std::string> more;
    for (const int side : {1, 3, 5, 9, 15, 25}) {
        if (side < blur)
            less.insert(less.begin(), std::to_string(side));
        else
            more.push_back(std::to_string(side));
    }
    suspects.push_back(pictureSuspect(loss, "blur", "blur", less, "smooths it away"));
    suspects.push_back(pictureSuspect(loss, "blur", "blur", more, "leaves its edge ragged with noise"));
}

} // namespace

std::vector<Suspect> edgeSuspects(const Loss& loss)
{
    const Params& params = loss.result.params;
    std::vector<Suspect> suspects;
    if (!params.regions.included.empty())
        suspects.push_back(regionSuspect(loss));
    suspects.push_back(exclusionSuspect(loss));
    suspects.push_back(pictureSuspect(loss, "edges", "edges", {"canny"}, "takes every pixel but black as an edge"));
    if (params.gradient.source == EdgeSource::Input)
        return suspects;

    // Thresholds set by hand are the first suspect. Going below the automatic ones lets noise in, so that comes last.
    const bool isByHand = params.canny.low || params.canny.high;
    if (isByHand)
        suspects.push_back(faintSuspect(loss));
    if (loss.result.frame.format != PixelFormat::Gray)
        suspects.push_back(pictureSuspect(loss, "grey", "channel", {"gray", "saturation", "red", "green", "blue"},
                                          "shows it with too little contrast"));
    addBlurSuspects(suspects, loss);
    if (!isByHand)
        suspects.push_back(faintSuspect(loss));
    suspects.push_back(
        pictureSuspect(loss, "equalise", "equalize", {"off", "clahe"}, "leaves it too faint beside the rest"));
    suspects.push_back(pictureSuspect(loss, "gradient", "aperture", {"3"}, "does not suit it"));
    return suspects;
}

} // namespace houghscope
