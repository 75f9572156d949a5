#include "core/detections.h"

#include "core/calibration.h"
#include "core/grouping/grouping.h"
#include "core/kind.h"

#include <algorithm>
#include <limits>

namespace houghscope {

std::vector<Detection> untracked(std::span<const Candidate> candidates)
{
    std::array<int, kindCount> ranks{};
    std::vector<Detection> detections;
    detections.reserve(candidates.size());
    for (const Candidate& found : candidates) {
        const Identity id{kindIndexOf(found), ++ranks.at(kindIndexOf(found))};
        detections.push_back({found, id, 0, {}, {}});
    }
    return detections;
}

Analysis finished(Result result, std::vector<Detection> detections, const Corrections& corrections)
{
    Analysis analysis{std::move(result), std::move(detections), {}};
    applyCorrections(analysis, corrections);

    const ScaleParams& calibration = analysis.result.resolved.scale;
    const Scale scale(calibration.references);
    const Params& resolved = analysis.result.resolved;
    const auto toWorld =
        hasWorld(resolved) ? std::optional(worldMap(resolved, analysis.result.frame.size)) : std::nullopt;
    std::array<int, kindCount> highest{};
    // A shape keeps its number whatever is removed.
    for (const Analysis::Removed& removed : analysis.removed)
        highest.at(removed.detection.id.kind) =
            std::max(highest.at(removed.detection.id.kind), removed.detection.id.serial);
    for (Detection& detection : analysis.detections) {
        int& last = highest.at(detection.id.kind);
        detection.number = detection.isAdded ? last + 1 : detection.id.serial;
        last = std::max(last, detection.number);
        const Kind& kind = kindOf(detection.shape);
        if (toWorld)
            detection.world = kind.mapped(detection.shape, *toWorld);
        if (calibration.isSet() && !kind.size.key.empty())
            detection.realSize = detection.world && !calibration.plane.empty()
                                     ? kind.sizeOf(*detection.world, Scale({}))
                                     : kind.sizeOf(detection.shape, scale);
        if (toWorld && detection.track && detection.track->velocity)
            detection.worldVelocity = toWorld->step(detection.track->trail.back(), *detection.track->velocity);
    }
    if (resolved.classes.isOn())
        classify(analysis, corrections.reclassifications);
    countInRegions(analysis);
    deriveFromLines(analysis);
    return analysis;
}

const Detection* findShape(std::span<const Detection> detections, const Shape& shape, Size frame)
{
    auto found = std::ranges::find(detections, shape, &Detection::shape);
    if (found == detections.end())
        found = std::ranges::find_if(detections,
                                     [&](const Detection& one) { return isSameShape(one.shape, shape, frame); });
    return found == detections.end() ? nullptr : &*found;
}

const Detection* followed(const Detection& earlier, const Analysis& analysis)
{
    if (!earlier.track || !analysis.result.params.track)
        return findShape(analysis.detections, earlier.shape, analysis.result.frame.size);
    const auto same = std::ranges::find(analysis.detections, earlier.id, &Detection::id);
    return same == analysis.detections.end() ? nullptr : &*same;
}

double pickCost(const Shape& shape, Point point, double tolerance)
{
    // The circle round a match is not drawn, and may run through its neighbours.
    if (const auto* match = std::get_if<Match>(&shape); match != nullptr && match->model >= 0) {
        const double away = distance(match->centre, point);
        return away <= match->radius ? tolerance + away : std::numeric_limits<double>::infinity();
    }
    if (const double gap = distance(shape, point); gap <= tolerance)
        return gap;
    const Kind& kind = kindOf(shape);
    return kind.encloses(shape, point) ? tolerance + kind.sizeOf(shape, Scale({}))
                                       : std::numeric_limits<double>::infinity();
}

} // namespace houghscope
