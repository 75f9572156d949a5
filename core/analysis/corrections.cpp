#include "core/detections.h"
#include "core/geometry.h"

#include <algorithm>

namespace houghscope {
namespace {

void applyRemovals(Analysis& analysis, const std::vector<Removal>& removals)
{
    const Frame& frame = analysis.result.frame;
    const auto isRemoved = [&](const Detection& detection) {
        return std::ranges::any_of(analysis.removed,
                                   [&](const Analysis::Removed& one) { return one.detection.id == detection.id; });
    };
    for (const Removal& removal : removals) {
        const Detection* found =
            removal.source == frame.source ? findShape(analysis.detections, removal.shape, frame.size) : nullptr;
        if (found != nullptr && !isRemoved(*found))
            analysis.removed.push_back({*found, removal});
    }
    std::erase_if(analysis.detections, isRemoved);
}

void applyAdditions(Analysis& analysis, const std::vector<Addition>& additions)
{
    const Result& result = analysis.result;
    std::vector<Detection>& detections = analysis.detections;
    int serial = 0;
    for (const Addition& addition : additions) {
        const Identity id{addition.shape.index(), --serial};
        if (!isOn(addition, result.frame) || !kindOf(addition.shape).isSought(result.params) ||
            isAmong(addition, detections, result.frame.size))
            continue;
        const auto place =
            std::ranges::upper_bound(detections, id.kind, {}, [](const Detection& one) { return one.id.kind; });
        detections.insert(place, {{addition.shape, 0, addition.extent}, id, 0, {}, {}, {}, true});
    }
}

} // namespace

void applyCorrections(Analysis& analysis, const Corrections& corrections)
{
    applyRemovals(analysis, corrections.removals);
    applyAdditions(analysis, corrections.additions);
}

bool isOn(const Addition& addition, const Frame& frame)
{
    return addition.source == frame.source && addition.frame.value_or(frame.index) == frame.index;
}

bool isAmong(const Addition& addition, std::span<const Detection> detections, Size frame)
{
    // A looser fit may be the next ring.
    constexpr double closeFit = 0.6;
    const std::optional<Example> example =
        addition.extent ? Example(kindOf(addition.shape), *addition.extent) : exampleOfDetection(addition.shape, frame);
    return example && std::ranges::any_of(
                          detections, [&](const Detection& one) { return misfit(one.shape, *example) <= closeFit; });
}

Addition additionOf(const Example& example)
{
    if (const auto* round = std::get_if<Circle>(&example.drawn); round != nullptr && example.kind == &kindOf(Match()))
        return {{}, {}, example.kind->make(std::array{round->centre.x, round->centre.y, 0.0, 1.0, round->radius})};
    if (!example.kind->isUnbounded)
        return {{}, {}, example.drawn};
    const auto& part = std::get<Segment>(example.drawn);
    const double theta = thetaOf(part);
    return {{}, {}, example.kind->make(std::array{dot(part.from, unitVector(theta)), theta}), part};
}

} // namespace houghscope
