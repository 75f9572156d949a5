#include "core/calibration.h"
#include "core/export.h"
#include "core/formats/group_results.h"
#include "core/formats/json_values.h"
#include "core/kind.h"
#include "core/param_table.h"
#include "core/text.h"
#include "core/text/csv.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace houghscope {
namespace {

struct Cell {
    std::string_view key;
    std::string number;  ///< Empty if there is none.
    bool isText = false; ///< Then it is no number, and needs quoting.
};

/// A shape as both formats give it.
struct Row {
    std::vector<Cell> cells;
    std::optional<std::vector<Cell>> raw; ///< For a track; empty while it is bridged.
    std::vector<Cell> world;              ///< If there is a plane.
};

std::string fieldText(const Field& field, const Shape& shape)
{
    constexpr std::array steps{1e0, 1e1, 1e2, 1e3, 1e4};
    return roundedTo(field.read(shape), steps.at(field.savedDecimals));
}

void addCells(std::vector<Cell>& cells, const std::vector<Field>& fields, const Shape& shape)
{
    for (const Field& field : fields)
        cells.push_back({field.key, fieldText(field, shape)});
}

std::vector<Cell> worldCells(const Shape& world)
{
    const Kind& kind = kindOf(world);
    std::vector<Cell> cells;
    const auto add = [&](std::string_view key, double value) {
        cells.push_back({key, std::isfinite(value) ? formatDigits(value, 7) : ""});
    };
    for (const Field& field : kind.geometry)
        add(field.key, field.read(world));
    if (!kind.size.key.empty())
        add(kind.size.key, kind.sizeOf(world, Scale({})));
    return cells;
}

void addVelocity(std::vector<Cell>& cells, const std::optional<Point>& velocity, std::string (*format)(double))
{
    cells.push_back({"vx", velocity ? format(velocity->x) : ""});
    cells.push_back({"vy", velocity ? format(velocity->y) : ""});
}

void addAppearance(std::vector<Cell>& cells, const Appearance& look)
{
    cells.push_back({"area", formatDigits(look.area, 6)});
    cells.push_back({"colour", formatColour(look.colour), true});
    cells.push_back({"brightness", roundedTo(look.brightness, 10)});
    cells.push_back({"class", look.className, true});
}

Row describe(const Detection& detection, const Params& params)
{
    const Kind& kind = kindOf(detection.shape);
    Row row;
    if (const auto* match = std::get_if<Match>(&detection.shape))
        row.cells.push_back({"template", templateName(*match, params), true});
    addCells(row.cells, kind.geometry, detection.shape);
    for (const Field& field : kind.quality)
        row.cells.push_back({field.key, detection.isAdded ? "" : fieldText(field, detection.shape)});
    if (detection.realSize)
        row.cells.push_back({kind.size.key, formatDigits(*detection.realSize, 6)});
    if (detection.world)
        row.world = worldCells(*detection.world);
    if (detection.track) {
        row.cells.push_back({"id", std::to_string(detection.id.serial)});
        row.raw.emplace();
        if (detection.track->raw)
            addCells(*row.raw, kind.geometry, *detection.track->raw);
    }
    if (detection.extent)
        addCells(row.cells, kindOf(*detection.extent).geometry, *detection.extent);
    row.cells.push_back({"significance", detection.isAdded ? "" : roundedTo(detection.significance, 10)});
    row.cells.push_back({"number", std::to_string(detection.number)});
    if (detection.isAdded)
        row.cells.push_back({"added", "true"});
    if (detection.track && !detection.track->trail.empty()) {
        addVelocity(row.cells, detection.track->velocity, [](double value) { return roundedTo(value); });
        if (detection.world)
            addVelocity(row.world, detection.worldVelocity, [](double value) { return formatDigits(value, 7); });
    }
    if (detection.appearance)
        addAppearance(row.cells, *detection.appearance);
    return row;
}

JsonObjectText jsonObject(const std::vector<Cell>& cells)
{
    JsonObjectText object;
    for (const Cell& cell : cells) {
        const std::string value = cell.isText ? jsonString(cell.number) : cell.number;
        object.add(cell.key, cell.number.empty() ? "null" : value);
    }
    return object;
}

std::string jsonRow(const Detection& detection, const Params& params)
{
    const Row row = describe(detection, params);
    JsonObjectText object = jsonObject(row.cells);
    if (row.raw)
        object.add("raw", row.raw->empty() ? "null" : jsonObject(*row.raw).text());
    if (!row.world.empty())
        object.add("world", jsonObject(row.world).text());
    return object.text();
}

std::string jsonAutoValues(const Result& result)
{
    JsonObjectText object;
    for (const ParamSpec& spec : paramTable()) {
        if (spec.allowsAuto && spec.get(result.params) == autoText && spec.get(result.resolved) != autoText)
            object.add(spec.key, spec.get(result.resolved));
    }
    if (result.params.lens.isAuto)
        object.add("lens", result.resolved.lens.model ? jsonString(formatLens(result.resolved.lens)) : "null");
    return object.text();
}

std::string jsonScale(const ScaleParams& params)
{
    const Scale scale(params.references);
    JsonObjectText object =
        jsonObject({{"spread", roundedTo(scale.spread(), 1e4)}, {"misfit", roundedTo(scale.misfit(), 1e4)}});
    object.add("unit", jsonString(params.unit));
    return object.text();
}

std::string jsonPlane(const ScaleParams& params)
{
    JsonObjectText object = jsonObject({{"misfit", formatDigits(planeMisfit(params.plane), 3)}});
    object.add("unit", jsonString(params.unit));
    return object.text();
}

std::string jsonLine(const Analysis& analysis)
{
    const Result& result = analysis.result;
    JsonObjectText object;
    object.add("source", jsonString(result.frame.source));
    object.add("frame", std::to_string(result.frame.index));
    object.add("time_s", roundedTo(result.frame.timeSeconds, 1e6));
    object.add("width", std::to_string(result.frame.size.width));
    object.add("height", std::to_string(result.frame.size.height));
    for (const Kind* kind : kinds()) {
        const auto own = std::ranges::equal_range(analysis.detections, kind->index(), {},
                                                  [](const Detection& detection) { return detection.id.kind; });
        object.add(kind->plural, jsonArray(own, [&](const Detection& one) { return jsonRow(one, result.params); }));
    }
    addGroups(object, analysis);
    object.add("auto", jsonAutoValues(result));
    if (const ScaleParams& scale = result.resolved.scale; !scale.plane.empty())
        object.add("plane", jsonPlane(scale));
    else if (scale.isSet())
        object.add("scale", jsonScale(scale));
    object.add("warnings", jsonArray(result.warnings, jsonString));
    return object.text() + "\n";
}

void addColumn(std::vector<std::string>& columns, std::string_view key, const std::string& prefix = "")
{
    if (const std::string column = prefix + std::string(key); !key.empty() && std::ranges::count(columns, column) == 0)
        columns.push_back(column);
}

/// Those after source, frame, time_s and shape, in the places that scripts rely on.
std::vector<std::string> releasedColumns(const Params& params)
{
    const bool hasScale = params.scale.isSet();
    std::vector<std::string> columns{"x",         "y",     "r",  "score", "residual", "r_error", "rho",
                                     "theta_deg", "votes", "x1", "y1",    "x2",       "y2"};
    if (hasScale)
        columns.insert(columns.end(), {"diameter", "length", "unit"});
    if (params.track)
        columns.insert(columns.end(), {"id", "raw_x", "raw_y", "raw_r", "raw_rho", "raw_theta_deg"});

    columns.insert(columns.end(), {"significance", "number"});
    const auto released = std::span(kinds()).first<kindIndex<Match>>();
    for (const Kind* kind : released) {
        const bool isTracked = kind->isTracked(params);
        for (const Field& field : kind->geometry) {
            addColumn(columns, field.key);
            addColumn(columns, isTracked ? field.key : "", "raw_");
        }
        for (const Field& field : kind->quality)
            addColumn(columns, field.key);
        addColumn(columns, hasScale ? kind->size.key : "");
    }
    for (const Kind* kind : released) {
        for (const Field& field : kind->geometry)
            addColumn(columns, params.scale.plane.empty() ? "" : field.key, "world_");
    }
    columns.emplace_back("added");
    return columns;
}

std::vector<std::string> csvColumns(const Params& params)
{
    std::vector<std::string> columns = releasedColumns(params);
    const auto addIf = [&](bool holds, std::initializer_list<std::string_view> keys, const std::string& prefix = "") {
        for (const std::string_view key : keys)
            addColumn(columns, holds ? key : "", prefix);
    };
    const bool hasMatches = params.find[kindIndex<Match>];
    addIf(hasMatches, {"template", "scale"});
    addIf(hasMatches && params.track, {"scale"}, "raw_");
    addIf(params.track, {"vx", "vy"});
    for (const Kind* kind : kinds()) {
        for (const Field& field : kind->geometry)
            addIf(hasWorld(params) && kind->isSought(params), {field.key}, "world_");
    }
    addIf(hasWorld(params) && params.track, {"vx", "vy"}, "world_");
    addIf(params.classes.isOn(), {"area", "colour", "brightness", "class"});
    return columns;
}

std::string csvNumber(const Row& row, std::string_view column)
{
    const bool isRaw = column.starts_with("raw_") && row.raw;
    const bool isWorld = column.starts_with("world_");
    const std::vector<Cell>& present = isWorld ? row.world : row.cells;
    const std::vector<Cell>& cells = isRaw ? *row.raw : present;
    const auto cell = std::ranges::find(cells, column.substr(isRaw || isWorld ? column.find('_') + 1 : 0), &Cell::key);
    if (cell == cells.end())
        return "";
    return cell->isText ? csvText(cell->number) : cell->number;
}

std::string csvCell(const Row& row, std::string_view column, const Params& params)
{
    return column == "unit" ? csvText(params.scale.unit) : csvNumber(row, column);
}

std::string csvRows(const Analysis& analysis)
{
    const Result& result = analysis.result;
    const std::string frame = csvText(result.frame.source) + "," + std::to_string(result.frame.index) + "," +
                              roundedTo(result.frame.timeSeconds, 1e6) + ",";
    const auto columns = csvColumns(result.params);
    std::string text;
    for (const Detection& detection : analysis.detections) {
        const Row row = describe(detection, result.params);
        text.append(frame).append(kindOf(detection.shape).name);
        for (const std::string& column : columns)
            text.append(",").append(csvCell(row, column, result.params));
        text += '\n';
    }
    return text;
}

} // namespace

std::string exportHeader(ExportFormat format, const Params& params)
{
    return format == ExportFormat::Csv ? "source,frame,time_s,shape," + joined(csvColumns(params), ",") + "\n" : "";
}

std::string exportFrame(ExportFormat format, const Analysis& analysis)
{
    return format == ExportFormat::Csv ? csvRows(analysis) : jsonLine(analysis);
}

std::string tabbedRows(const std::vector<Detection>& detections, const Params& params)
{
    std::vector<Row> rows(detections.size());
    std::ranges::transform(detections, rows.begin(), [&](const Detection& one) { return describe(one, params); });
    std::vector<std::string> columns = csvColumns(params);
    // The table and the labels give a size in pixels too, so what is copied from them does.
    for (std::size_t i = 0; i < rows.size() && !params.scale.isSet(); ++i) {
        const Kind& kind = kindOf(detections[i].shape);
        if (kind.size.key.empty())
            continue;
        rows[i].cells.push_back({kind.size.key, roundedTo(kind.sizeOf(detections[i].shape, Scale({})))});
        if (std::ranges::count(columns, kind.size.key) == 0)
            columns.emplace_back(kind.size.key);
    }
    std::erase_if(columns, [&](const std::string& column) {
        return std::ranges::all_of(rows, [&](const Row& row) { return csvCell(row, column, params).empty(); });
    });
    std::ranges::stable_partition(columns, [](const std::string& column) { return column == "number"; });

    std::string text = "shape\t" + joined(columns, "\t") + "\n";
    for (std::size_t i = 0; i < rows.size(); ++i) {
        text.append(kindOf(detections[i].shape).name);
        for (const std::string& column : columns)
            text.append("\t").append(csvCell(rows[i], column, params));
        text += '\n';
    }
    return text;
}

} // namespace houghscope
