#include "app/window/measuring/relation.h"

#include "core/analysis/detections.h"
#include "core/analysis/relations.h"
#include "core/analysis/snapping.h"
#include "ui/overlay/captions.h"
#include "ui/overlay/dimensions.h"

#include <algorithm>

namespace houghscope {
namespace {

/// Unsmoothed, so that the calipers land on the edge.
std::vector<Curve> outlinesOf(std::vector<Detection> shapes, const Gauge& gauge)
{
    std::vector<Curve> outlines;
    for (Detection& detection : shapes) {
        if (detection.track)
            detection.shape = detection.track->raw.value_or(detection.shape);
        if (const auto outline = gauge.outlineOf(detection))
            outlines.push_back(*outline);
    }
    return outlines;
}

} // namespace

bool follow(std::vector<Detection>& shapes, const Analysis& analysis)
{
    bool isWhole = true;
    for (Detection& shape : shapes) {
        const Detection* found = followed(shape, analysis);
        if (found != nullptr)
            shape = *found;
        isWhole = isWhole && found != nullptr;
    }
    return isWhole;
}

std::vector<Relation> relationsOf(const std::vector<Detection>& shapes, const Result& result)
{
    std::vector<Relation> relations;
    if (const auto outlines = outlinesOf(shapes, Gauge(result)); outlines.size() == shapes.size()) {
        for (const Quantity quantity : usefulQuantities(outlines))
            relations.push_back({quantity, shapes, {}});
    }
    if (shapes.size() == 2 && !crossingsOf(shapes[0], shapes[1], result).empty())
        relations.push_back({{}, shapes, {}});
    return relations;
}

std::optional<Measurement> measure(const Relation& relation, const Result& result)
{
    Gauge gauge(result);
    const std::vector<Curve> outlines = outlinesOf(relation.shapes, gauge);
    if (!relation.quantity || (relation.points.empty() && !unmetNeed(*relation.quantity, outlines).empty()))
        return std::nullopt;
    gauge.calibrateLight(outlines);
    std::vector<Gauged> parts;
    parts.reserve(outlines.size() + relation.points.size());
    for (const Curve& outline : outlines)
        parts.push_back(relation.quantity == Quantity::Length ? gauge.measureToCorners(std::get<Segment>(outline))
                                                              : gauge.measure(outline));
    for (const Point point : relation.points) {
        if (gauge.toReal().depth(point) <= 0)
            return std::nullopt;
        parts.push_back(gauge.pointAt(point));
    }
    return measure(*relation.quantity, parts, gauge);
}

std::vector<Dimension> dimensionsOf(const Relation& relation, const Result& result)
{
    const ScaleParams& scale = result.resolved.scale;
    if (relation.quantity) {
        const std::optional<Measurement> measured = measure(relation, result);
        if (!measured)
            return {};
        return {{measured->span, measured->vertex, valueText(*relation.quantity, *measured, scale)}};
    }
    // Only a plane has real coordinates.
    const bool isReal = !scale.plane.empty();
    std::vector<Dimension> marks;
    for (const Point point : crossingsOf(relation.shapes.at(0), relation.shapes.at(1), result)) {
        const Point shown = isReal ? Gauge(result).toReal()(point) : point;
        marks.push_back(
            {{point, point},
             {},
             QString("%1, %2 ").arg(shown.x, 0, 'f', 2).arg(shown.y, 0, 'f', 2) + (isReal ? sizeUnit(scale) : "px")});
    }
    return marks;
}

} // namespace houghscope
