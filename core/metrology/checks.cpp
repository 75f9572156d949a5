#include "core/metrology/checks.h"

#include "core/curve.h"
#include "core/error.h"
#include "core/kind.h"
#include "core/metrology/foreground.h"
#include "core/metrology/measured_part.h"
#include "core/metrology/relations.h"
#include "core/text.h"
#include "core/verdicts.h"

#include <algorithm>

namespace houghscope {
namespace {

/// Nothing if one of its features is not there to be measured.
std::optional<Measurement> measureCheck(const Check& check, const MeasuredPart& part, const Gauge& gauge)
{
    std::vector<std::size_t> features = check.features;
    const auto isThere = [&](std::size_t f) { return part.features.at(f).state == FeatureState::Found; };
    if (!std::ranges::all_of(features, isThere))
        return std::nullopt;
    const MeasuredFeature& first = part.features[features.front()];
    if (check.quantity == Quantity::Length) {
        const Gauged edge = gauge.measureToCorners(std::get<Segment>(first.detected.value_or(first.gauged.outline)));
        // Without a detection or corners, its ends are only the plan's.
        if (!first.detected && edge.variations.empty())
            return std::nullopt;
        return measure(check.quantity, std::array{edge}, gauge);
    }
    if (check.quantity == Quantity::Position && features.size() == 1) {
        for (std::size_t f = 0; f < part.features.size(); ++f) {
            if (f != features.front() && isThere(f))
                features.push_back(f);
        }
        if (features.size() == 1)
            return std::nullopt;
    }
    std::vector<Gauged> parts;
    std::vector<Curve> placed;
    for (const std::size_t f : features) {
        parts.push_back(part.features[f].gauged);
        placed.push_back(part.features[f].placed);
    }
    return check.quantity == Quantity::Position ? measurePosition(parts, placed, gauge)
                                                : measure(check.quantity, parts, gauge);
}

CheckResult resultOf(const Check& check, const MeasuredPart& part, const Gauge& gauge)
{
    const std::optional<Measurement> measurement = measureCheck(check, part, gauge);
    if (!measurement)
        return {check, {}};
    std::optional<Point> gap;
    for (const std::size_t f : check.features) {
        if (const std::optional<Point>& real = part.features[f].gauged.form.gap)
            gap = gauge.toPicture(*real);
    }
    return judged(check, *measurement, gap, gauge.pixelSize());
}

/// In the picture.
Circle boundsOf(const MeasuredPart& part, const Gauge& gauge)
{
    Hull hull;
    for (const MeasuredFeature& feature : part.features) {
        for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0})
            hull.add(gauge.toPicture(pointOn(feature.placed, share).position));
    }
    return hull.bounds();
}

/// With no part of the plan's in view, whatever else lies there.
Inspection absentPart(const Plan& plan, const Result& result, const Gauge& gauge)
{
    // As a share of the area that the plan's features span. Less is a crumb.
    constexpr double minAreaShare = 0.1;
    Hull hull;
    for (const Feature& feature : plan.features) {
        for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0})
            hull.add(1 / gauge.pixelSize() * pointOn(outlineOf(feature), share).position);
    }
    Inspection inspection;
    inspection.bounds = Foreground(result, gauge, 0).largestObject(minAreaShare * hull.roughArea());
    inspection.isInView = inspection.bounds.has_value();
    return inspection;
}

/// All but the checks.
Inspection presentPart(const Plan& plan, const MeasuredPart& part, const Result& result, const Gauge& gauge)
{
    Inspection inspection{part.location.part, part.location.pose, {}, {}};
    inspection.bounds = boundsOf(part, gauge);
    inspection.isInView = std::ranges::count(part.features, FeatureState::OutOfView, &MeasuredFeature::state) == 0;
    inspection.gamma = gauge.optics().gamma;
    const Foreground foreground(result, gauge, part.contrast());
    const std::vector<Curve> outlines = part.foundOutlines();
    const std::optional<std::size_t> body = foreground.holderOf(outlines);
    inspection.touchesBorder = body && foreground.isCutOff(*body);
    const std::optional<Point>& alike = part.location.otherPart;
    inspection.otherPart = alike ? gauge.toPicture(*alike) : foreground.otherObject(outlines);
    if (inspection.otherPart)
        inspection.part = Presence::Ambiguous;
    for (std::size_t f = 0; f < plan.features.size() && inspection.part == Presence::Found; ++f) {
        const MeasuredFeature& feature = part.features[f];
        inspection.features.push_back({plan.features[f].name, gauge.toPicture(middleOf(feature.placed)),
                                       feature.state == FeatureState::Found, isChecked(plan, f), feature.state});
    }
    return inspection;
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

std::pair<double, double> limitsOf(double nominal, double deviation, double otherDeviation)
{
    constexpr int digits = 12;
    const auto limit = [&](double by) { return parseNumber(formatDigits(nominal + by, digits)); };
    return {limit(std::min(deviation, otherDeviation)), limit(std::max(deviation, otherDeviation))};
}

Sighting::Sighting(const Analysis& analysis, const Gauge& gauge)
{
    for (const Detection& detection : analysis.detections) {
        if ((detection.track && !detection.track->raw) || std::holds_alternative<Match>(detection.shape))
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

Inspection inspect(const Analysis& analysis, const Plan& plan, const std::optional<PartPose>& known)
{
    const Result& result = analysis.result;
    Gauge gauge(result);
    const Sighting sighting(analysis, gauge);
    // Limits in millimetres mean nothing to a picture that the calibration does not fit.
    const bool isCalibrated =
        result.resolved.scale == result.params.scale && (result.resolved.lens.model || !result.params.lens.model);
    const MeasuredPart part = isCalibrated ? measurePart(plan, sighting, gauge, known) : MeasuredPart();

    Inspection inspection = part.location.part == Presence::Absent ? absentPart(plan, result, gauge)
                                                                   : presentPart(plan, part, result, gauge);
    const bool isFound = inspection.part == Presence::Found;
    for (const Check& check : plan.checks)
        inspection.checks.push_back(isFound ? resultOf(check, part, gauge) : CheckResult{check, {}});
    inspection.passes = isFound && std::ranges::all_of(inspection.features, &FeatureResult::isFound) &&
                        std::ranges::all_of(inspection.checks, &CheckResult::passes);
    return inspection;
}

bool isChecked(const Plan& plan, std::size_t feature)
{
    return std::ranges::any_of(plan.checks,
                               [&](auto& check) { return std::ranges::count(check.features, feature) > 0; });
}

void seekFeatures(Plan& plan)
{
    for (const Feature& feature : plan.features)
        plan.params.find.set(feature.kind);
}

} // namespace houghscope
