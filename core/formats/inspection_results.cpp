#include "core/export.h"
#include "core/formats/json_values.h"
#include "core/param_table.h"
#include "core/text.h"
#include "core/text/csv.h"
#include "core/verdicts.h"

#include <array>

namespace houghscope {
namespace {

constexpr std::array<std::string_view, 3> presenceKeys{"found", "absent", "ambiguous"};
constexpr int valueDigits = 7;

std::string presenceOf(const Inspection& inspection)
{
    return std::string(presenceKeys.at(static_cast<std::size_t>(inspection.part)));
}

std::string truth(bool value)
{
    return value ? "true" : "false";
}

std::string verdictOf(const Inspection& inspection)
{
    if (inspection.isWaiting)
        return "waiting";
    return inspection.passes ? "pass" : "fail";
}

std::string jsonChange(const OutlineChange& change)
{
    const Point middle = change.polyline.at(change.polyline.size() / 2);
    JsonObjectText object;
    object.add("change", jsonString(change.isGained ? "gained" : "lost"));
    object.add("x", rounded(middle.x));
    object.add("y", rounded(middle.y));
    object.add("pixels", std::to_string(change.polyline.size()));
    return object.text();
}

std::string unitOf(const Check& check, const Result& result)
{
    if (check.quantity == Quantity::Angle)
        return "deg";
    return result.params.scale.isSet() ? result.params.scale.unit : "px";
}

/// The value, its uncertainty and its limits, with `none` for those that it lacks.
std::array<std::string, 4> numbersOf(const CheckResult& outcome, const std::string& none)
{
    const Measurement measured = outcome.measurement.value_or(Measurement());
    return {outcome.measurement ? formatDigits(measured.value, valueDigits) : none,
            measured.uncertainty ? formatDigits(*measured.uncertainty, 2) : none,
            outcome.check.min ? formatNumber(*outcome.check.min) : none,
            outcome.check.max ? formatNumber(*outcome.check.max) : none};
}

std::string jsonCheck(const CheckResult& outcome, const Result& result)
{
    const auto [value, uncertainty, min, max] = numbersOf(outcome, "null");
    JsonObjectText object;
    object.add("name", jsonString(outcome.check.name));
    object.add("value", value);
    object.add("pass", truth(outcome.passes));
    object.add("uncertainty", uncertainty);
    object.add("min", min);
    object.add("max", max);
    object.add("unit", jsonString(unitOf(outcome.check, result)));
    const std::optional<Extremes> extremes = outcome.measurement.value_or(Measurement()).extremes;
    object.add("smallest", extremes ? formatDigits(extremes->min, valueDigits) : "null");
    object.add("largest", extremes ? formatDigits(extremes->max, valueDigits) : "null");
    object.add("reason", outcome.passes ? "null" : jsonString(reasonOf(outcome)));
    return object.text();
}

std::string jsonLine(const Result& result, const Inspection& inspection)
{
    std::vector<std::string> missing;
    for (const FeatureResult& feature : inspection.features) {
        if (!feature.isFound)
            missing.push_back(feature.name);
    }
    JsonObjectText pose;
    pose.add("x", formatDigits(inspection.pose.origin.x, valueDigits));
    pose.add("y", formatDigits(inspection.pose.origin.y, valueDigits));
    pose.add("angle_deg", formatDigits(inspection.pose.angleDeg, valueDigits));

    JsonObjectText object;
    object.add("source", jsonString(result.frame.source));
    object.add("frame", std::to_string(result.frame.index));
    object.add("time_s", formatDigits(result.frame.timeSeconds, 10));
    object.add("pass", truth(inspection.passes));
    object.add("part", jsonString(presenceOf(inspection)));
    object.add("pose", inspection.part == Presence::Found ? pose.text() : "null");
    object.add("missing", jsonArray(missing, jsonString));
    object.add("checks", jsonArray(inspection.checks, [&](const CheckResult& one) { return jsonCheck(one, result); }));
    object.add("verdict", jsonString(verdictOf(inspection)));
    object.add("reasons", jsonArray(reasonsOf(inspection), jsonString));
    object.add("part_number", inspection.partNumber > 0 ? std::to_string(inspection.partNumber) : "null");
    object.add("camera_gamma", inspection.gamma ? formatNumber(*inspection.gamma) : "null");
    object.add("warnings", jsonArray(result.warnings, jsonString));
    object.add("version", "1");
    object.add("outline_changes", jsonArray(inspection.changes, jsonChange));
    return object.text() + "\n";
}

/// A row stands alone, so it says what was not found.
std::string reasonWithin(const Inspection& inspection, const CheckResult& outcome)
{
    if (inspection.part != Presence::Found)
        return reasonsOf(inspection).front();
    for (const std::size_t f : outcome.check.features) {
        if (const FeatureResult& feature = inspection.features.at(f); !feature.isFound)
            return feature.name + " " + std::string(reasonOf(feature));
    }
    return reasonOf(outcome);
}

std::string csvRows(const Result& result, const Inspection& inspection)
{
    const std::string frame = csvText(result.frame.source) + "," + std::to_string(result.frame.index) + "," +
                              formatDigits(result.frame.timeSeconds, 10) + "," + presenceOf(inspection) + ",";
    const auto ending = [&](const std::string& reason) {
        return "," + csvText(reason) + "," + verdictOf(inspection) + "," +
               (inspection.partNumber > 0 ? std::to_string(inspection.partNumber) : "") + "\n";
    };
    std::string text;
    for (const CheckResult& outcome : inspection.checks) {
        text.append(frame).append(csvText(outcome.check.name));
        for (const std::string& number : numbersOf(outcome, ""))
            text.append(",").append(number);
        text += "," + csvText(unitOf(outcome.check, result)) + "," + truth(outcome.passes);
        text += ending(reasonWithin(inspection, outcome));
    }
    // A script that reads only `pass` must not take the part for a good one.
    for (const FeatureResult& feature : inspection.features) {
        if (!feature.isFound && !feature.isChecked)
            text += frame + csvText(feature.name) + ",,,,,,false" + ending(std::string(reasonOf(feature)));
    }
    if (!inspection.changes.empty() || text.empty())
        text += frame + "outline,,,,,," + truth(inspection.passes) +
                ending(inspection.passes ? "" : reasonsOf(inspection).back());
    return text;
}

} // namespace

std::string toJson(const Analysis& analysis)
{
    return analysis.inspection ? jsonLine(analysis.result, *analysis.inspection)
                               : exportFrame(ExportFormat::JsonLines, analysis);
}

std::string inspectionHeader(ExportFormat format)
{
    return format == ExportFormat::Csv
               ? "source,frame,time_s,part,check,value,uncertainty,min,max,unit,pass,reason,verdict,part_number\n"
               : "";
}

std::string exportInspection(ExportFormat format, const Result& result, const Inspection& inspection)
{
    return format == ExportFormat::Csv ? csvRows(result, inspection) : jsonLine(result, inspection);
}

} // namespace houghscope
