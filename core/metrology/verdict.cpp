#include "core/param_table.h"
#include "core/text.h"
#include "core/verdicts.h"

#include <array>

namespace houghscope {
namespace {

/// In uncertainties.
constexpr double guardBand = 2;
/// In pixels, for a length whose ends are only those of a detection.
constexpr double unknownUncertainty = 2;
constexpr int shownDigits = 5;

bool isBelow(double value, const Check& check)
{
    return check.min && !(value >= *check.min);
}

bool isAbove(double value, const Check& check)
{
    return check.max && !(value <= *check.max);
}

std::string brokenLimit(double value, const Check& check)
{
    return isBelow(value, check) ? "below " + formatNumber(check.min.value_or(0))
                                 : "above " + formatNumber(check.max.value_or(0));
}

} // namespace

CheckResult judged(const Check& check, const Measurement& measurement, std::optional<Point> gap, double pixelSize)
{
    const double value = measurement.value;
    const Extremes fitted{value, value, {}, {}};
    const Extremes extremes = check.needsWholeOutline ? measurement.extremes.value_or(fitted) : fitted;
    const double margin = guardBand * measurement.uncertainty.value_or(unknownUncertainty * pixelSize);
    // No deviation is below 0, however unsure it is.
    const double low = value >= 0 ? std::max(extremes.min - margin, 0.0) : extremes.min - margin;

    if (gap && check.needsWholeOutline)
        return {check, measurement, false, FailReason::BrokenOutline, gap};
    if (isBelow(value, check) || isAbove(value, check))
        return {check, measurement, false, FailReason::OutOfLimits};
    if (isBelow(extremes.min, check))
        return {check, measurement, false, FailReason::OutOfForm, extremes.minAt};
    if (isAbove(extremes.max, check))
        return {check, measurement, false, FailReason::OutOfForm, extremes.maxAt};
    if (isBelow(low, check) || isAbove(extremes.max + margin, check))
        return {check, measurement, false, FailReason::InDoubt};
    return {check, measurement, true, FailReason::None};
}

std::string reasonOf(const CheckResult& outcome)
{
    const Check& check = outcome.check;
    const Measurement measured = outcome.measurement.value_or(Measurement());
    switch (outcome.reason) {
    case FailReason::NotFound:
        return "not found";
    case FailReason::OutOfLimits:
        return brokenLimit(measured.value, check);
    case FailReason::BrokenOutline:
        return "the outline is broken";
    case FailReason::OutOfForm: {
        const Extremes extremes = measured.extremes.value_or(Extremes());
        const double worst = isBelow(extremes.min, check) ? extremes.min : extremes.max;
        return "in places " + formatDigits(worst, shownDigits) + " and so " + brokenLimit(worst, check);
    }
    case FailReason::InDoubt:
        return "too near a limit to be sure";
    case FailReason::None:
        break;
    }
    return {};
}

std::string_view reasonOf(const FeatureResult& feature)
{
    constexpr std::array<std::string_view, 5> reasons{"", "is missing", "has the wrong polarity", "is not clear inside",
                                                      "is not wholly in view"};
    return reasons.at(static_cast<std::size_t>(feature.state));
}

std::string reasonOf(std::span<const OutlineChange> changes)
{
    const OutlineChange& longest = changes.front();
    return std::string(longest.isGained ? "the part has an extra edge at " : "the part lacks an edge at ") +
           pointText(longest.polyline.at(longest.polyline.size() / 2));
}

std::vector<std::string> reasonsOf(const Inspection& inspection)
{
    if (inspection.part == Presence::Absent)
        return {inspection.isInView ? "the part is not the plan's" : "the part is absent"};
    if (inspection.part == Presence::Ambiguous)
        return {inspection.otherPart ? "a second part is in view" : "the part fits in more than one way"};
    std::vector<std::string> reasons;
    for (const FeatureResult& feature : inspection.features) {
        if (!feature.isFound)
            reasons.push_back(feature.name + " " + std::string(reasonOf(feature)));
    }
    const bool lacksFeatures = !reasons.empty();
    for (const CheckResult& outcome : inspection.checks) {
        if (!outcome.passes && (outcome.measurement || !lacksFeatures))
            reasons.push_back(outcome.check.name + ": " + reasonOf(outcome));
    }
    if (!inspection.changes.empty())
        reasons.push_back(reasonOf(inspection.changes));
    return reasons;
}

} // namespace houghscope
