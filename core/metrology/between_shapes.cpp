#include "core/metrology/relations.h"

namespace houghscope {
namespace {

/// Unsmoothed, so that the calipers land on the edge.
std::vector<Curve> outlinesOf(std::span<const Detection> shapes, const Gauge& gauge)
{
    std::vector<Curve> outlines;
    for (Detection detection : shapes) {
        if (detection.track)
            detection.shape = detection.track->raw.value_or(detection.shape);
        if (const auto outline = gauge.outlineOf(detection))
            outlines.push_back(*outline);
    }
    return outlines;
}

} // namespace

std::vector<Quantity> usefulQuantities(std::span<const Detection> shapes, const Result& result)
{
    const std::vector<Curve> outlines = outlinesOf(shapes, Gauge(result));
    return outlines.size() == shapes.size() ? usefulQuantities(outlines) : std::vector<Quantity>();
}

std::optional<Measurement> measure(Quantity quantity, std::span<const Detection> shapes, std::span<const Point> points,
                                   const Result& result)
{
    Gauge gauge(result);
    const std::vector<Curve> outlines = outlinesOf(shapes, gauge);
    if (points.empty() && !unmetNeed(quantity, outlines).empty())
        return std::nullopt;
    gauge.calibrateLight(outlines);
    std::vector<Gauged> parts;
    parts.reserve(outlines.size() + points.size());
    for (const Curve& outline : outlines)
        parts.push_back(quantity == Quantity::Length ? gauge.measureToCorners(std::get<Segment>(outline))
                                                     : gauge.measure(outline));
    for (const Point point : points) {
        if (gauge.toReal().depth(point) <= 0)
            return std::nullopt;
        parts.push_back(gauge.pointAt(point));
    }
    return measure(quantity, parts, gauge);
}

} // namespace houghscope
