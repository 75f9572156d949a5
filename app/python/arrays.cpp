#include "app/python/arrays.h"

#include "core/calibration.h"
#include "core/kind.h"
#include "core/text.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <map>

namespace py = pybind11;

namespace houghscope::python {
namespace {

constexpr double none = std::numeric_limits<double>::quiet_NaN();

/// Eight bytes of a record.
struct Column {
    std::string_view group; ///< The nested record that it is part of, if any.
    std::string_view key;
    bool isWhole = false;
    std::function<double(const Detection&)> read;
};

struct Layout {
    std::vector<Column> columns;
    py::dtype type;
};

double toDecimals(double value, int decimals)
{
    constexpr std::array steps{1e0, 1e1, 1e2, 1e3, 1e4};
    return std::isfinite(value) ? std::round(value * steps.at(decimals)) / steps.at(decimals) : none;
}

double toDigits(double value, int digits)
{
    return std::isfinite(value) ? parseNumber(formatDigits(value, digits)) : none;
}

using ShapeOf = std::optional<Shape> (*)(const Detection&);

void addFields(std::vector<Column>& columns, std::string_view group, const std::vector<Field>& fields, ShapeOf shapeOf)
{
    for (const Field& field : fields) {
        columns.push_back({group, field.key, field.savedDecimals == 0, [&field, shapeOf](const Detection& found) {
                               const std::optional<Shape> shape = shapeOf(found);
                               return shape ? toDecimals(field.read(*shape), field.savedDecimals) : none;
                           }});
    }
}

void addWorld(std::vector<Column>& columns, const Kind& kind)
{
    for (const Field& field : kind.geometry) {
        columns.push_back({"world", field.key, false, [&field](const Detection& found) {
                               return found.world ? toDigits(field.read(*found.world), 7) : none;
                           }});
    }
    if (!kind.size.key.empty()) {
        columns.push_back({"world", kind.size.key, false, [&kind](const Detection& found) {
                               return found.world ? toDigits(kind.sizeOf(*found.world, Scale({})), 7) : none;
                           }});
    }
}

bool isClosedKind(const Kind& kind)
{
    return kindSet<Circle, Ellipse, Match>[kind.index()];
}

void addVelocity(std::vector<Column>& columns, std::string_view group,
                 std::optional<Point> (*velocityOf)(const Detection&))
{
    for (const auto& [key, part] : {std::pair("vx", &Point::x), std::pair("vy", &Point::y)}) {
        columns.push_back({group, key, false, [=, along = part](const Detection& found) {
                               const double value = velocityOf(found).value_or(Point{none, none}).*along;
                               return group.empty() ? toDecimals(value, 3) : toDigits(value, 7);
                           }});
    }
}

void addAppearance(std::vector<Column>& columns)
{
    columns.push_back({{}, "area", false, [](const Detection& found) {
                           return found.appearance ? toDigits(found.appearance->area, 6) : none;
                       }});
    columns.push_back({{}, "brightness", false, [](const Detection& found) {
                           return found.appearance ? toDecimals(found.appearance->brightness, 1) : none;
                       }});
}

/// They follow from the parameters alone, so that the arrays of a run, empty ones too, can be joined.
std::vector<Column> columnsOf(const Kind& kind, const Params& params)
{
    std::vector<Column> columns;
    const ShapeOf own = [](const Detection& found) -> std::optional<Shape> { return found.shape; };
    addFields(columns, {}, kind.geometry, own);
    addFields(columns, {}, kind.quality, own);
    if (params.scale.isSet() && !kind.size.key.empty()) {
        columns.push_back({{}, kind.size.key, false, [](const Detection& found) {
                               return toDigits(found.realSize.value_or(none), 6);
                           }});
    }
    const bool isTracked = kind.isTracked(params);
    if (isTracked)
        columns.push_back({{}, "id", true, [](const Detection& found) { return found.id.serial; }});
    if (kind.isUnbounded) {
        addFields(columns, {}, kindOf(Shape(Segment())).geometry,
                  [](const Detection& found) -> std::optional<Shape> { return found.extent; });
    }
    columns.push_back(
        {{}, "significance", false, [](const Detection& found) { return toDecimals(found.significance, 1); }});
    columns.push_back({{}, "number", true, [](const Detection& found) { return found.number; }});
    const bool moves = isTracked && !kind.isUnbounded;
    if (isTracked) {
        addFields(columns, "raw", kind.geometry,
                  [](const Detection& found) { return found.track ? found.track->raw : std::nullopt; });
    }
    if (hasWorld(params))
        addWorld(columns, kind);
    if (moves && hasWorld(params))
        addVelocity(columns, "world", [](const Detection& found) { return found.worldVelocity; });
    if (moves)
        addVelocity(columns, {},
                    [](const Detection& found) { return found.track ? found.track->velocity : std::nullopt; });
    if (params.classes.isOn() && isClosedKind(kind))
        addAppearance(columns);
    return columns;
}

py::dtype typeOf(const std::vector<Column>& columns)
{
    py::list fields;
    py::list members;
    std::string_view group;
    for (const Column& column : columns) {
        if (std::exchange(group, column.group) != column.group && !group.empty()) {
            members = py::list();
            fields.append(py::make_tuple(group, members));
        }
        (group.empty() ? fields : members).append(py::make_tuple(column.key, column.isWhole ? "i8" : "f8"));
    }
    return py::dtype::from_args(fields);
}

const Layout& layoutOf(std::size_t kind, const Params& params)
{
    // Never freed, because the interpreter may have gone by then.
    static auto& layouts = *new std::map<std::tuple<std::size_t, bool, bool, bool, bool>, Layout>;
    const std::tuple key{kind, params.scale.isSet(), hasWorld(params), params.track, params.classes.isOn()};
    if (const auto found = layouts.find(key); found != layouts.end())
        return found->second;
    const std::vector<Column> columns = columnsOf(*kinds().at(kind), params);
    return layouts.emplace(key, Layout{columns, typeOf(columns)}).first->second;
}

} // namespace

PictureView viewOf(const py::array& image)
{
    constexpr std::string_view typeCodes = "BbHhifd"; // In the order of SampleType.
    const std::size_t type = typeCodes.find(image.dtype().char_());
    if (type == std::string_view::npos)
        throw py::type_error("image: its dtype cannot be read");
    const auto extent = [&](int axis) {
        return static_cast<int>(std::min<py::ssize_t>(image.shape(axis), std::numeric_limits<int>::max()));
    };
    const auto release = [](PyObject* array) {
        const PyGILState_STATE state = PyGILState_Ensure();
        py::handle(array).dec_ref();
        PyGILState_Release(state);
    };
    const bool hasChannels = image.ndim() > 2;
    return {image.data(),
            {extent(1), extent(0)},
            hasChannels ? extent(2) : 1,
            static_cast<SampleType>(type),
            image.strides(0),
            image.strides(1),
            hasChannels ? std::optional(image.strides(2)) : std::nullopt,
            {image.inc_ref().ptr(), release}};
}

py::array recordsOf(const Analysis& analysis, std::size_t kindIndex)
{
    const Layout& layout = layoutOf(kindIndex, analysis.result.params);
    const auto own = std::ranges::equal_range(analysis.detections, kindIndex, {},
                                              [](const Detection& found) { return found.id.kind; });
    // Before 2.12, pybind11 takes a wrong item size from NumPy 2, so it is never asked for one.
    const std::size_t recordBytes = layout.columns.size() * sizeof(std::int64_t);
    py::array records(layout.type, {own.size()}, {recordBytes});
    auto* cell = static_cast<std::int64_t*>(records.mutable_data());
    for (const Detection& found : own) {
        for (const Column& column : layout.columns) {
            const double value = column.read(found);
            *cell++ = column.isWhole ? std::llround(value) : std::bit_cast<std::int64_t>(value);
        }
    }
    return records;
}

std::vector<TextColumn> textsOf(const Analysis& analysis, std::size_t kind)
{
    const Params& params = analysis.result.params;
    std::vector<TextColumn> columns;
    const auto add = [&](const char* key, const auto& read) {
        std::vector<std::string>& texts = columns.emplace_back(key, std::vector<std::string>()).second;
        for (const Detection& found : analysis.detections) {
            if (found.id.kind == kind)
                texts.push_back(read(found));
        }
    };
    if (kind == kindIndex<Match>)
        add("template", [&](const Detection& found) { return templateName(std::get<Match>(found.shape), params); });
    if (params.classes.isOn() && isClosedKind(*kinds().at(kind))) {
        add("colour",
            [](const Detection& found) { return found.appearance ? formatColour(found.appearance->colour) : ""; });
        add("class", [](const Detection& found) { return found.appearance.value_or(Appearance()).className; });
    }
    return columns;
}

py::array arrayOf(const Plane<Rgba>& plane)
{
    py::array_t<std::uint8_t> image({plane.size.height, plane.size.width, 3});
    std::uint8_t* target = image.mutable_data();
    for (const Rgba& pixel : plane.values)
        target = std::ranges::copy(std::array{pixel.blue, pixel.green, pixel.red}, target).out;
    return image;
}

} // namespace houghscope::python
