#include "app/io/export.h"

#include "app/io/json_text.h"
#include "core/analysis/tracking.h"
#include "core/formats/param_table.h"
#include "core/formats/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace houghscope {
namespace {

struct Field {
    std::string_view key;
    std::string number; ///< Empty if there is none.
};

/// A shape as both formats give it.
struct Row {
    std::vector<Field> fields;
    std::optional<std::vector<Field>> raw; ///< For a track; empty while it is bridged.
};

std::string rounded(double value, double steps = 1e3)
{
    return std::isfinite(value) ? formatNumber(std::round(value * steps) / steps) : "";
}

/// Real units may be of any magnitude.
std::string significant(double value)
{
    std::array<char, 32> text{};
    return {text.begin(), std::to_chars(text.begin(), text.end(), value, std::chars_format::general, 6).ptr};
}

std::vector<Field> place(const Line& line)
{
    return {{"rho", rounded(line.rho)}, {"theta_deg", rounded(line.thetaDeg, 1e4)}};
}

std::vector<Field> place(const Circle& circle)
{
    return {{"x", rounded(circle.centre.x)}, {"y", rounded(circle.centre.y)}, {"r", rounded(circle.radius)}};
}

Row describe(const Line& line, const Scale* /*scale*/)
{
    Row row{place(line), {}};
    row.fields.push_back({"votes", std::to_string(line.votes)});
    return row;
}

Row describe(const Segment& segment, const Scale* scale)
{
    const auto [from, to] = segment;
    Row row{{{"x1", rounded(from.x)}, {"y1", rounded(from.y)}, {"x2", rounded(to.x)}, {"y2", rounded(to.y)}}, {}};
    if (scale)
        row.fields.push_back({"length", significant(scale->length(from, to))});
    return row;
}

Row describe(const Circle& circle, const Scale* scale)
{
    Row row{place(circle), {}};
    row.fields.push_back({"score", rounded(circle.score)});
    row.fields.push_back({"residual", rounded(circle.residual)});
    row.fields.push_back({"r_error", rounded(circle.radiusError, 1e4)});
    if (scale)
        row.fields.push_back({"diameter", significant(scale->diameter(circle.centre, circle.radius))});
    return row;
}

template <typename Shape>
Row describe(const Track<Shape>& track, const Scale* scale)
{
    Row row = describe(track.smoothed, scale);
    row.fields.push_back({"id", std::to_string(track.id)});
    row.raw = track.raw ? place(*track.raw) : std::vector<Field>();
    return row;
}

struct List {
    std::string_view key;
    std::vector<Row> rows;
};

std::array<List, 3> describe(const Result& result, const Tracks* tracks)
{
    const Scale scale(result.params.scale.references);
    const auto all = [&](const auto& shapes) {
        std::vector<Row> rows;
        rows.reserve(shapes.size());
        for (const auto& shape : shapes)
            rows.push_back(describe(shape, result.params.scale.references.empty() ? nullptr : &scale));
        return rows;
    };
    return {{{"lines", tracks ? all(tracks->lines) : all(result.lines)},
             {"segments", all(result.segments)},
             {"circles", tracks ? all(tracks->circles) : all(result.circles)}}};
}

template <typename Items, typename ToJson>
std::string jsonArray(const Items& items, ToJson toJson)
{
    std::vector<std::string> parts(items.size());
    std::ranges::transform(items, parts.begin(), toJson);
    return "[" + joined(parts, ", ") + "]";
}

JsonObjectText jsonObject(const std::vector<Field>& fields)
{
    JsonObjectText object;
    for (const Field& field : fields)
        object.add(field.key, field.number.empty() ? "null" : field.number);
    return object;
}

std::string jsonRow(const Row& row)
{
    JsonObjectText object = jsonObject(row.fields);
    if (row.raw)
        object.add("raw", row.raw->empty() ? "null" : jsonObject(*row.raw).text());
    return object.text();
}

std::string jsonAutoValues(const Result& result)
{
    JsonObjectText object;
    for (const ParamSpec& spec : paramTable()) {
        if (spec.allowsAuto && spec.get(result.params) == autoText && spec.get(result.resolved) != autoText)
            object.add(spec.key, spec.get(result.resolved));
    }
    return object.text();
}

std::string jsonScale(const ScaleParams& params)
{
    const Scale scale(params.references);
    JsonObjectText object =
        jsonObject({{"spread", rounded(scale.spread(), 1e4)}, {"misfit", rounded(scale.misfit(), 1e4)}});
    object.add("unit", jsonString(params.unit));
    return object.text();
}

std::string jsonLine(const Result& result, const Tracks* tracks)
{
    JsonObjectText object;
    object.add("source", jsonString(result.frame.source));
    object.add("frame", std::to_string(result.frame.index));
    object.add("time_s", rounded(result.frame.timeSeconds, 1e6));
    object.add("width", std::to_string(result.frame.size.width));
    object.add("height", std::to_string(result.frame.size.height));
    for (const List& list : describe(result, tracks))
        object.add(list.key, jsonArray(list.rows, jsonRow));
    object.add("auto", jsonAutoValues(result));
    if (!result.params.scale.references.empty())
        object.add("scale", jsonScale(result.params.scale));
    object.add("warnings", jsonArray(result.warnings, jsonString));
    return object.text() + "\n";
}

/// A leading apostrophe keeps a spreadsheet from running the text as a formula.
std::string csvText(const std::string& text)
{
    QByteArray cell = QByteArray::fromStdString(text);
    if (text.find_first_of("=+-@\t\r") == 0)
        cell.prepend('\'');
    if (text.find_first_of(",;\"\t\r\n") != std::string::npos)
        cell = '"' + cell.replace('"', "\"\"") + '"';
    return cell.toStdString();
}

/// Those after source, frame, time_s and shape.
std::vector<std::string_view> csvColumns(const Params& params, bool tracked)
{
    std::vector<std::string_view> columns{"x",         "y",     "r",  "score", "residual", "r_error", "rho",
                                          "theta_deg", "votes", "x1", "y1",    "x2",       "y2"};
    if (!params.scale.references.empty())
        columns.insert(columns.end(), {"diameter", "length", "unit"});
    if (tracked)
        columns.insert(columns.end(), {"id", "raw_x", "raw_y", "raw_r", "raw_rho", "raw_theta_deg"});
    return columns;
}

std::string csvNumber(const Row& row, std::string_view column)
{
    constexpr std::string_view rawPrefix = "raw_";
    const bool isRaw = column.starts_with(rawPrefix) && row.raw;
    const std::vector<Field>& fields = isRaw ? *row.raw : row.fields;
    const auto field = std::ranges::find(fields, column.substr(isRaw ? rawPrefix.size() : 0), &Field::key);
    return field == fields.end() ? "" : field->number;
}

std::string csvRows(const Result& result, const Tracks* tracks)
{
    const std::string frame = csvText(result.frame.source) + "," + std::to_string(result.frame.index) + "," +
                              rounded(result.frame.timeSeconds, 1e6) + ",";
    const auto columns = csvColumns(result.params, tracks);
    std::string text;
    for (const List& list : describe(result, tracks)) {
        for (const Row& row : list.rows) {
            text.append(frame).append(list.key.substr(0, list.key.size() - 1));
            for (const std::string_view column : columns)
                text.append(",").append(column == "unit" ? csvText(result.params.scale.unit) : csvNumber(row, column));
            text += '\n';
        }
    }
    return text;
}

} // namespace

QByteArray exportHeader(ExportFormat format, const Params& params, bool tracked)
{
    if (format == ExportFormat::JsonLines)
        return {};
    return QByteArray::fromStdString("source,frame,time_s,shape," + joined(csvColumns(params, tracked), ",") + "\n");
}

QByteArray exportFrame(ExportFormat format, const Result& result, const Tracks* tracks)
{
    return QByteArray::fromStdString(format == ExportFormat::Csv ? csvRows(result, tracks) : jsonLine(result, tracks));
}

} // namespace houghscope
