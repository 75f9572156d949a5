#include "core/work.h"

#include "core/error.h"
#include "core/formats/json_object.h"
#include "core/kind_tuning.h"
#include "core/measuring.h"
#include "core/parameters/param_rows.h"
#include "core/preset.h"
#include "core/text.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <iterator>

namespace houghscope {
namespace {

using Json = nlohmann::json;

constexpr std::size_t maxEntries = 10'000;
constexpr int maxEvents = 600'000;
constexpr std::string_view formatName = "houghscope work";

/// Reads the member, or null if there is none, with its key before any complaint.
template <typename Read>
auto readMember(const Json& object, const std::string& key, const Read& read)
{
    static const Json none;
    return at(key, [&] { return read(object.contains(key) ? object.at(key) : none); });
}

template <typename Read>
auto readList(const Json& object, const std::string& key, const Read& read)
{
    return readMember(object, key, [&](const Json& list) {
        if ((!list.is_null() && !list.is_array()) || list.size() > maxEntries)
            throw ParamError("give a list of at most " + std::to_string(maxEntries) + " entries");
        std::vector<decltype(read(list))> items;
        for (const Json& entry : list)
            items.push_back(at("entry " + std::to_string(items.size() + 1), [&] { return read(entry); }));
        return items;
    });
}

void requireObject(const Json& value, const std::vector<std::string_view>& keys)
{
    if (!value.is_object())
        throw ParamError("give an object with " + joined(keys, ", "));
    refuseOtherKeys(value, keys);
}

std::string textOf(const Json& value)
{
    if (!value.is_null() && !value.is_string())
        throw ParamError("give text in quotes");
    return value.is_null() ? "" : value.get<std::string>();
}

bool truthOf(const Json& value)
{
    if (!value.is_null() && !value.is_boolean())
        throw ParamError("give true or false");
    return value == true;
}

std::optional<std::int64_t> frameNumberOf(const Json& value)
{
    if (value.is_null())
        return std::nullopt;
    const double number = numberOf(value);
    if (number < 0 || number != std::floor(number))
        throw ParamError("give a whole number from 0");
    return static_cast<std::int64_t>(number);
}

std::vector<double> numbersOf(const Json& list, std::size_t count)
{
    if (!list.is_array() || list.size() != count)
        throw ParamError("give a list of " + std::to_string(count) + " numbers");
    std::vector<double> values(count);
    std::ranges::transform(list, values.begin(), numberOf);
    return values;
}

Point pointOf(const Json& list)
{
    const std::vector<double> values = numbersOf(list, 2);
    return {values[0], values[1]};
}

Shape shapeOf(const Json& object)
{
    if (!object.is_object() || object.size() != 1)
        throw ParamError(R"(give one shape, such as {"circle": [12, 12, 5]})");
    const Kind& kind = kindNamed(object.begin().key());
    return kind.make(numbersOf(object.front(), kind.geometry.size()));
}

Removal removalOf(const Json& object)
{
    requireObject(object, {"source", "shape"});
    return {readMember(object, "source", nameOf), readMember(object, "shape", shapeOf)};
}

Addition additionOf(const Json& object)
{
    requireObject(object, {"source", "frame", "shape", "ends"});
    Addition addition{readMember(object, "source", nameOf), readMember(object, "frame", frameNumberOf),
                      readMember(object, "shape", shapeOf)};
    const std::vector<Point> ends = readList(object, "ends", pointOf);
    if (ends.size() == 2 && kindOf(addition.shape).isUnbounded)
        addition.extent = {ends[0], ends[1]};
    else if (!ends.empty())
        throw ParamError("ends: only a line has them, and it has two");
    return addition;
}

Reclassification reclassificationOf(const Json& object)
{
    requireObject(object, {"source", "shape", "class"});
    return {readMember(object, "source", nameOf), readMember(object, "shape", shapeOf),
            readMember(object, "class", nameOf)};
}

Work::Mark markOf(const Json& object)
{
    requireObject(object, {"source", "frame", "kind", "shape", "wanted"});
    const Kind* kind = readMember(object, "kind", [](const Json& name) { return &kindNamed(nameOf(name)); });
    const Shape drawn = readMember(object, "shape", shapeOf);
    if (const Kind& expected = kind->tuning().drawnAs(); &expected != &kindOf(drawn))
        throw ParamError("shape: this kind is marked with a " + std::string(expected.name));
    if (!object.contains("wanted") || !object.at("wanted").is_boolean())
        throw ParamError("wanted: give true or false");
    return {readMember(object, "source", nameOf),
            readMember(object, "frame", frameNumberOf).value_or(0),
            {*kind, drawn},
            object.at("wanted") == true};
}

Work::Still stillOf(const Json& object)
{
    requireObject(object, {"source", "frame", "mirrored", "picture"});
    return {readMember(object, "source", nameOf), readMember(object, "frame", frameNumberOf).value_or(0),
            readMember(object, "mirrored", truthOf), readMember(object, "picture", textOf)};
}

std::pair<std::string, std::string> fileOf(const Json& object)
{
    requireObject(object, {"source", "fingerprint"});
    return {readMember(object, "source", nameOf), readMember(object, "fingerprint", textOf)};
}

Work::Dimension dimensionOf(const Json& object)
{
    requireObject(object, {"source", "quantity", "shapes", "points"});
    const auto quantity = readMember(object, "quantity", [](const Json& key) {
        std::vector<std::string_view> keys(quantityKeys.begin(), quantityKeys.end());
        keys.emplace_back("intersection");
        const std::size_t index = parseChoice(nameOf(key), keys);
        return index < quantityKeys.size() ? std::optional(static_cast<Quantity>(index)) : std::nullopt;
    });
    Work::Dimension dimension{readMember(object, "source", nameOf), quantity, readList(object, "shapes", shapeOf),
                              readList(object, "points", pointOf)};
    const std::size_t shapes = dimension.shapes.size();
    const std::size_t points = dimension.points.size();
    const bool isOfShapes = points == 0 && (shapes == 2 || (shapes == 1 && quantity));
    const bool isOfPoints = shapes == 0 && ((points == 2 && quantity == Quantity::Distance) ||
                                            (points == 3 && quantity == Quantity::Angle));
    if (!isOfShapes && !isOfPoints)
        throw ParamError("give one shape or two, or else two points for a distance or three for an angle");
    return dimension;
}

template <typename Items, typename ToText>
std::string listText(const Items& items, ToText toText, bool isLong = false)
{
    std::vector<std::string> parts(items.size());
    std::ranges::transform(items, parts.begin(), toText);
    return isLong && !parts.empty() ? "[\n    " + joined(parts, ",\n    ") + "\n  ]" : "[" + joined(parts, ", ") + "]";
}

std::string pointText(Point point)
{
    return listText(std::array{point.x, point.y}, formatNumber);
}

std::string shapeText(const Shape& shape)
{
    JsonObjectText object;
    object.add(kindOf(shape).name,
               listText(kindOf(shape).geometry, [&](const Field& field) { return formatNumber(field.read(shape)); }));
    return object.text();
}

JsonObjectText entryOn(const std::string& source, std::optional<std::int64_t> frame = std::nullopt)
{
    JsonObjectText object;
    object.add("source", jsonString(source));
    if (frame)
        object.add("frame", std::to_string(*frame));
    return object;
}

std::string removalText(const Removal& removal)
{
    JsonObjectText object = entryOn(removal.source);
    object.add("shape", shapeText(removal.shape));
    return object.text();
}

std::string additionText(const Addition& addition)
{
    JsonObjectText object = entryOn(addition.source, addition.frame);
    object.add("shape", shapeText(addition.shape));
    if (addition.extent)
        object.add("ends", listText(std::array{addition.extent->from, addition.extent->to}, pointText));
    return object.text();
}

std::string reclassificationText(const Reclassification& moved)
{
    JsonObjectText object = entryOn(moved.source);
    object.add("shape", shapeText(moved.shape));
    object.add("class", jsonString(moved.className));
    return object.text();
}

std::string markText(const Work::Mark& mark)
{
    JsonObjectText object = entryOn(mark.source, mark.frame);
    object.add("kind", jsonString(mark.example.kind->name));
    object.add("shape", shapeText(mark.example.drawn));
    object.add("wanted", mark.isWanted ? "true" : "false");
    return object.text();
}

std::string dimensionText(const Work::Dimension& dimension)
{
    JsonObjectText object = entryOn(dimension.source);
    object.add("quantity", jsonString(dimension.quantity ? keyOf(*dimension.quantity) : "intersection"));
    if (dimension.points.empty())
        object.add("shapes", listText(dimension.shapes, shapeText));
    else
        object.add("points", listText(dimension.points, pointText));
    return object.text();
}

std::string stillText(const Work::Still& still)
{
    JsonObjectText object = entryOn(still.source, still.frame);
    object.add("mirrored", still.isMirrored ? "true" : "false");
    object.add("picture", jsonString(still.picture));
    return object.text();
}

std::string fileText(const Fingerprints::value_type& file)
{
    JsonObjectText object = entryOn(file.first);
    object.add("fingerprint", jsonString(file.second));
    return object.text();
}

std::string indented(std::string_view json)
{
    std::string text;
    for (const char c : trimmed(json))
        text += c == '\n' ? "\n  " : std::string(1, c);
    return text;
}

} // namespace

Work parseWork(std::string_view json, const std::filesystem::path& folder)
{
    const std::string expected = R"(saved work is one JSON object with "format": "houghscope work")";
    Json object = parseJsonObject(json, expected, maxEvents);
    if (object["format"] != std::string(formatName))
        throw ParamError(expected);
    takeVersion(object, "saved work");
    refuseOtherKeys(object, {"format", "source", "saved-at", "picture", "scene", "frame", "parameters", "removed",
                             "added", "marks", "marks-complete", "dimensions", "plan", "scale-marked-on", "files",
                             "stills", "reclassified"});
    Work work;
    work.source = readMember(object, "source", textOf);
    work.savedAt = readMember(object, "saved-at", textOf);
    work.picture = readMember(object, "picture", textOf);
    work.isScene = readMember(object, "scene", truthOf);
    work.frame = readMember(object, "frame", frameNumberOf).value_or(0);
    work.params = readMember(object, "parameters", [&](const Json& preset) { return innerParams(preset, folder); });
    work.params.scale.markedOn = readMember(object, "scale-marked-on", textOf);
    std::ranges::move(readList(object, "files", fileOf), std::inserter(work.fingerprints, work.fingerprints.end()));
    work.stills = readList(object, "stills", stillOf);
    work.corrections = {readList(object, "removed", removalOf), readList(object, "added", additionOf),
                        readList(object, "reclassified", reclassificationOf)};
    work.marks = readList(object, "marks", markOf);
    work.marksAreComplete = readMember(object, "marks-complete", truthOf);
    work.dimensions = readList(object, "dimensions", dimensionOf);
    work.plan = readMember(object, "plan",
                           [&](const Json& plan) { return plan.is_null() ? Plan() : parsePlan(plan.dump(), folder); });
    return work;
}

std::string formatWork(const Work& work)
{
    JsonObjectText object(",\n  ");
    object.add("format", jsonString(formatName));
    object.add("version", std::to_string(formatVersion));
    object.add("source", jsonString(work.source));
    if (!work.savedAt.empty())
        object.add("saved-at", jsonString(work.savedAt));
    if (work.isScene)
        object.add("scene", "true");
    object.add("frame", std::to_string(work.frame));
    object.add("removed", listText(work.corrections.removals, removalText, true));
    object.add("added", listText(work.corrections.additions, additionText, true));
    if (!work.corrections.reclassifications.empty())
        object.add("reclassified", listText(work.corrections.reclassifications, reclassificationText, true));
    object.add("marks", listText(work.marks, markText, true));
    object.add("marks-complete", work.marksAreComplete ? "true" : "false");
    object.add("dimensions", listText(work.dimensions, dimensionText, true));
    object.add("files", listText(work.fingerprints, fileText, true));
    if (!work.params.scale.markedOn.empty())
        object.add("scale-marked-on", jsonString(work.params.scale.markedOn));
    object.add("parameters", indented(formatPreset(work.params)));
    if (!work.plan.isEmpty())
        object.add("plan", indented(formatPlan(work.plan)));
    if (!work.stills.empty())
        object.add("stills", listText(work.stills, stillText, true));
    if (!work.picture.empty())
        object.add("picture", jsonString(work.picture));
    return "{\n  " + object.members() + "\n}\n";
}

} // namespace houghscope
