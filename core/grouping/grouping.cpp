#include "core/grouping/grouping.h"

#include "core/kind.h"

#include <algorithm>

namespace houghscope {

void countInRegions(Analysis& analysis)
{
    // A round shape that spans this much of the way from well to well is the well's own rim.
    constexpr double rimShare = 0.6;
    const Params& params = analysis.result.params;
    std::vector<Region> regions;
    std::ranges::copy_if(params.regions.included, std::back_inserter(regions),
                         [](const Region& one) { return !one.name.empty(); });
    const std::size_t firstWell = regions.size();
    if (params.wells)
        std::ranges::move(params.wells->regions(), std::back_inserter(regions));
    if (regions.empty())
        return;

    Counts none{{}, 0, analysis.counts.classes};
    for (ClassCount& one : none.classes)
        one.count = 0;
    // Regions of one name are counted together.
    std::vector<std::size_t> entries;
    for (const Region& region : regions) {
        entries.push_back(std::ranges::find(analysis.regionCounts, region.name, &Counts::name) -
                          analysis.regionCounts.begin());
        if (entries.back() == analysis.regionCounts.size())
            analysis.regionCounts.emplace_back(none).name = region.name;
    }
    for (const Detection& detection : analysis.detections) {
        const std::optional<Curve> outline =
            kindOf(detection.shape).outline(detection.shape, analysis.result.frame.size);
        if (!outline || !isClosed(*outline))
            continue;
        const auto& round = std::get<EllipticArc>(*outline);
        std::vector<std::size_t> counted;
        for (std::size_t i = 0; i < regions.size(); ++i) {
            const bool isRim =
                i >= firstWell && 2 * round.b > rimShare * (regions[i].points[1].x - regions[i].points[0].x);
            if (isRim || !contains(regions[i], round.centre) || std::ranges::count(counted, entries[i]) > 0)
                continue;
            Counts& counts = analysis.regionCounts[counted.emplace_back(entries[i])];
            ++counts.count;
            if (const std::optional<Appearance>& look = detection.appearance)
                ++counts.classes[look->classIndex].count;
        }
    }
}

void deriveFromLines(Analysis& analysis)
{
    const Params& params = analysis.result.params;
    if (params.derive.none())
        return;
    const Size frame = analysis.result.frame.size;
    std::vector<NumberedLine> lines;
    std::vector<Segment> segments;
    for (const Detection& detection : analysis.detections) {
        if (const auto* segment = std::get_if<Segment>(&detection.shape))
            segments.push_back(*segment);
        const auto outline = std::holds_alternative<Line>(detection.shape)
                                 ? kindOf(detection.shape).outline(detection.shape, frame)
                                 : std::nullopt;
        if (!outline)
            continue;
        // Tracking moves a line, but not its ends.
        const auto& whole = std::get<Segment>(*outline);
        const Segment ends = detection.extent.value_or(whole);
        lines.push_back({{nearestOn(whole, ends.from), nearestOn(whole, ends.to)}, detection.number});
    }
    if (params.derives(Derivation::Crossings))
        analysis.derived.crossings = crossingsAmong(lines, segments, frame);
    if (params.derives(Derivation::Quadrilaterals))
        analysis.derived.quadrilaterals = quadrilateralsAmong(segments);
    if (params.derives(Derivation::VanishingPoints))
        analysis.derived.vanishingPoints = vanishingPointsOf(segments, frame);
}

} // namespace houghscope
