#include "core/formats/group_results.h"

#include "core/export.h"
#include "core/formats/json_values.h"
#include "core/param_table.h"
#include "core/text/csv.h"

namespace houghscope {
namespace {

void addCounts(JsonObjectText& object, const Counts& counts)
{
    // Enough for any sum of money, and too few for the error of adding tenths.
    constexpr int totalDigits = 12;
    std::vector<std::string> members;
    members.reserve(counts.classes.size());
    for (const ClassCount& one : counts.classes)
        members.push_back(jsonString(one.name) + ": " + std::to_string(one.count));
    object.add("counts", "{" + joined(members, ", ") + "}");
    if (const std::optional<double> total = counts.total())
        object.add("total", formatDigits(*total, totalDigits));
}

std::string jsonCrossing(const LineCrossing& crossing)
{
    JsonObjectText object;
    object.add("x", roundedTo(crossing.place.x));
    object.add("y", roundedTo(crossing.place.y));
    object.add("angle_deg", roundedTo(crossing.angleDeg));
    object.add("lines", jsonArray(crossing.lines, [](int number) { return std::to_string(number); }));
    if (crossing.row > 0) {
        object.add("row", std::to_string(crossing.row));
        object.add("column", std::to_string(crossing.column));
    }
    return object.text();
}

std::string jsonQuadrilateral(const Quadrilateral& found)
{
    JsonObjectText object;
    for (int number = 0; const Point corner : found.corners) {
        object.add("x" + std::to_string(++number), roundedTo(corner.x));
        object.add("y" + std::to_string(number), roundedTo(corner.y));
    }
    object.add("score", roundedTo(found.score));
    return object.text();
}

std::string jsonVanishingPoint(const VanishingPoint& point)
{
    constexpr int digits = 7;
    JsonObjectText object;
    object.add("x", formatDigits(point.x, digits));
    object.add("y", formatDigits(point.y, digits));
    object.add("w", formatDigits(point.w, digits));
    object.add("segments", std::to_string(point.family.size()));
    object.add("significance", roundedTo(point.significance, 10));
    return object.text();
}

} // namespace

void addGroups(JsonObjectText& frame, const Analysis& analysis)
{
    const Params& params = analysis.result.params;
    if (params.classes.isOn())
        addCounts(frame, analysis.counts);
    if (!analysis.regionCounts.empty()) {
        frame.add("regions", jsonArray(analysis.regionCounts, [&](const Counts& counts) {
                      JsonObjectText object;
                      object.add("name", jsonString(counts.name));
                      object.add("count", std::to_string(counts.count));
                      if (params.classes.isOn())
                          addCounts(object, counts);
                      return object.text();
                  }));
    }
    const Derived& derived = analysis.derived;
    if (params.derives(Derivation::Crossings))
        frame.add("crossings", jsonArray(derived.crossings, jsonCrossing));
    if (params.derives(Derivation::Quadrilaterals))
        frame.add("quadrilaterals", jsonArray(derived.quadrilaterals, jsonQuadrilateral));
    if (params.derives(Derivation::VanishingPoints))
        frame.add("vanishing_points", jsonArray(derived.vanishingPoints, jsonVanishingPoint));
    if (params.derives(Derivation::Tilt))
        frame.add("tilt_deg", derived.tiltDeg ? roundedTo(*derived.tiltDeg) : "null");
}

namespace {

std::vector<AnswerTable> countTables(const Analysis& analysis)
{
    std::vector<AnswerTable> tables;
    const Params& params = analysis.result.params;
    const Counts& all = analysis.counts;
    if (params.classes.isOn()) {
        AnswerTable& table = tables.emplace_back(AnswerTable{"Classes", {"Class", "Count"}, {}});
        for (const ClassCount& one : all.classes)
            table.rows.push_back(
                {one.name, std::to_string(one.count), one.value ? formatDigits(one.count * *one.value, 12) : ""});
        table.rows.push_back({"All", std::to_string(all.count), formatDigits(all.total().value_or(0), 12)});
        if (all.total())
            table.columns.emplace_back("Total");
        for (std::vector<std::string>& row : table.rows)
            row.resize(table.columns.size());
    }
    if (!analysis.regionCounts.empty()) {
        AnswerTable& table = tables.emplace_back(AnswerTable{"Regions", {"Region", "Count"}, {}});
        std::ranges::transform(all.classes, std::back_inserter(table.columns), &ClassCount::name);
        if (all.total())
            table.columns.emplace_back("Total");
        for (const Counts& counts : analysis.regionCounts) {
            std::vector<std::string>& row =
                table.rows.emplace_back(std::vector{counts.name, std::to_string(counts.count)});
            for (const ClassCount& one : counts.classes)
                row.push_back(std::to_string(one.count));
            if (const std::optional<double> total = counts.total())
                row.push_back(formatDigits(*total, 12));
        }
    }

    return tables;
}

} // namespace

std::vector<AnswerTable> answerTables(const Analysis& analysis)
{
    std::vector<AnswerTable> tables = countTables(analysis);
    const Params& params = analysis.result.params;
    const Derived& derived = analysis.derived;
    const auto number = [](int value) { return value > 0 ? std::to_string(value) : ""; };
    if (params.derives(Derivation::Crossings)) {
        AnswerTable& table = tables.emplace_back(AnswerTable{"Crossings", {"Row", "Column", "x", "y", "Angle °"}, {}});
        for (const LineCrossing& one : derived.crossings)
            table.rows.push_back({number(one.row), number(one.column), rounded(one.place.x), rounded(one.place.y),
                                  rounded(one.angleDeg)});
    }
    if (params.derives(Derivation::Quadrilaterals)) {
        AnswerTable& table = tables.emplace_back(
            AnswerTable{"Quadrilaterals", {"Top left", "Top right", "Bottom right", "Bottom left"}, {}});
        for (const Quadrilateral& one : derived.quadrilaterals)
            std::ranges::transform(one.corners, std::back_inserter(table.rows.emplace_back()), pointText);
    }
    if (params.derives(Derivation::VanishingPoints)) {
        // Beyond so many pixels, only its direction means anything.
        constexpr double far = 1e6;
        AnswerTable& table = tables.emplace_back(AnswerTable{"Vanishing points", {"Place", "Segments"}, {}});
        for (const VanishingPoint& one : derived.vanishingPoints)
            table.rows.push_back({one.w * far > 1
                                      ? pointText({one.x / one.w, one.y / one.w})
                                      : "at infinity, " + rounded(toDegrees(std::atan2(one.y, one.x))) + "°",
                                  std::to_string(one.family.size())});
    }
    if (derived.tiltDeg)
        tables.push_back({"Tilt", {"Tilt °"}, {{rounded(*derived.tiltDeg, 2)}}});
    return tables;
}

std::string formatTable(const AnswerTable& table, char separator)
{
    std::string text;
    const auto add = [&](const std::vector<std::string>& cells) {
        for (const std::string& cell : cells) {
            const bool isNumber =
                cell.find_first_not_of("0123456789.e", cell.starts_with('-') ? 1 : 0) == std::string::npos;
            text += (isNumber ? cell : csvText(cell)) + (&cell == &cells.back() ? '\n' : separator);
        }
    };
    add(table.columns);
    std::ranges::for_each(table.rows, add);
    return text;
}

} // namespace houghscope
