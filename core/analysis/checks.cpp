#include "core/analysis/checks.h"

#include "core/analysis/relations.h"
#include "core/error.h"
#include "core/formats/text.h"
#include "core/geometry/intersections.h"
#include "core/shapes/kind.h"

#include <algorithm>

namespace houghscope {
namespace {

/// Of a straight edge, the part that the feature covers: the detection may be broken, or run on.
Curve partToMeasure(const Curve& nominal, const Curve& seen)
{
    const auto* line = std::get_if<Segment>(&nominal);
    if (line == nullptr)
        return seen;
    return Segment{footOn(std::get<Segment>(seen), line->from), footOn(std::get<Segment>(seen), line->to)};
}

bool isWithin(double value, const Check& check)
{
    return value >= check.min.value_or(value) && value <= check.max.value_or(value);
}

} // namespace

Curve outlineOf(const Feature& feature)
{
    const Segment bounded;
    const Kind& kind = kinds().at(feature.kind)->isUnbounded ? kindOf(bounded) : *kinds().at(feature.kind);
    if (feature.values.size() != kind.geometry.size()) {
        std::string keys;
        for (const Field& field : kind.geometry)
            keys.append(keys.empty() ? "" : ", ").append(field.key);
        throw ParamError("give the numbers [" + keys + "]");
    }
    const std::optional<Curve> outline = kind.outline(kind.make(feature.values), {});
    if (!outline || !(distance(pointOn(*outline, 0).position, pointOn(*outline, 0.5).position) > 1e-9))
        throw ParamError("it has no size");
    return *outline;
}

void validate(const Check& check)
{
    if (check.min && check.max && *check.min > *check.max)
        throw ParamError("min " + formatNumber(*check.min) + " is above max " + formatNumber(*check.max));
    if (check.quantity == Quantity::Angle && check.min > 90)
        throw ParamError("an angle is from 0 to 90 degrees; give the limits of 180 less the angle");
}

Sighting::Sighting(const Analysis& analysis, const Gauge& gauge)
{
    for (const Detection& detection : analysis.detections) {
        if (detection.track && !detection.track->raw)
            continue;
        // Smoothing lags behind a part on the move, and the calipers reach only so far.
        Detection now = detection;
        now.shape = detection.track ? detection.track->raw.value_or(detection.shape) : detection.shape;
        if (const auto outline = gauge.outlineOf(now)) {
            outlines.push_back(*outline);
            detections.push_back(&detection);
        }
    }
}

Location locate(const Plan& plan, const Sighting& sighting, const Gauge& gauge)
{
    std::vector<Curve> nominal(plan.features.size());
    std::ranges::transform(plan.features, nominal.begin(), outlineOf);
    return locate(nominal, sighting.outlines, gauge.pixelSize(), plan.isSymmetric);
}

Inspection inspect(const Analysis& analysis, const Plan& plan)
{
    const Result& result = analysis.result;
    const Gauge gauge(result);
    const Sighting sighting(analysis, gauge);
    // Limits in millimetres mean nothing to a picture that the calibration does not fit.
    const bool isCalibrated =
        result.resolved.scale == result.params.scale && (result.resolved.lens.model || !result.params.lens.model);
    const Location location = isCalibrated ? locate(plan, sighting, gauge) : Location();

    Inspection inspection{location.part, location.pose, {}, {}, location.part == Presence::Found};
    std::vector<Curve> nominal;
    for (std::size_t f = 0; f < location.matches.size(); ++f) {
        nominal.push_back(placed(outlineOf(plan.features[f]), location.pose));
        inspection.features.push_back(
            {plan.features[f].name, gauge.toPicture(middleOf(nominal[f])), location.matches[f].has_value()});
    }

    std::vector<std::optional<Gauged>> gauged(nominal.size());
    for (const Check& check : plan.checks) {
        CheckResult& outcome = inspection.checks.emplace_back(CheckResult{check, {}, false});
        std::vector<Gauged> parts;
        for (const std::size_t f : location.part == Presence::Found ? check.features : std::vector<std::size_t>()) {
            inspection.features.at(f).isChecked = true;
            const std::optional<std::size_t> match = location.matches[f];
            if (!match)
                continue;
            const Curve& seen = sighting.outlines[*match];
            if (check.quantity == Quantity::Length) {
                parts.push_back(gauge.measureToCorners(std::get<Segment>(seen)));
                continue;
            }
            std::optional<Gauged>& known = gauged[f];
            if (!known)
                known = gauge.measure(partToMeasure(nominal[f], seen));
            parts.push_back(*known);
        }
        if (parts.size() == check.features.size()) {
            const Measurement measurement = measure(check.quantity, parts, gauge);
            outcome = {check, measurement, isWithin(measurement.value, check)};
        }
        inspection.passes = inspection.passes && outcome.passes;
    }
    return inspection;
}

void seekFeatures(Plan& plan)
{
    for (const Feature& feature : plan.features)
        kinds().at(feature.kind)->setSought(plan.params, true);
}

} // namespace houghscope
