#include "core/preset.h"

#include "core/error.h"
#include "core/formats/built_in_presets.h"
#include "core/formats/json_object.h"
#include "core/lens.h"
#include "core/param_table.h"
#include "core/text.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <set>

namespace houghscope {
namespace {

using Json = nlohmann::json;

std::string flagText(const std::string& key, const Json& value)
{
    if (value.is_number())
        return formatNumber(value.get<double>());
    if (value.is_boolean())
        return value.get<bool>() ? "on" : "off";
    if (!value.is_string())
        throw ParamError(key + ": give a number, or the flag's value in quotes");
    return value.get<std::string>();
}

/// A preset of version 1 that leaves these keys out was tuned before they existed, and gets the values that do nothing.
void migrateFromVersion1(const Json& preset, Params& params)
{
    constexpr double anySignificance = -10;
    if (!preset.contains("circle-clutter") && params.of<Circle>().score && params.of<Circle>().space.radiusMin)
        params.of<Circle>().clutter = 0;
    if (!preset.contains("significance") && (params.of<Line>().votes || params.of<Segment>().length) &&
        !params.find[kindIndex<Circle>])
        params.significance = anySignificance;
    // The significance of circles and ellipses used to run about five times as high as their odds do.
    constexpr double oldScale = 5;
    const bool seeksClosed = params.find[kindIndex<Circle>] || params.find[kindIndex<Ellipse>];
    if (seeksClosed && params.significance > oldScale)
        params.significance = std::round(params.significance.value_or(0) / oldScale);
}

} // namespace

Json parseJsonObject(std::string_view json, const std::string& expected, int maxEvents)
{
    constexpr int deepest = 8;
    using Event = Json::parse_event_t;
    std::vector<std::set<std::string>> keys;
    int events = 0;
    const auto check = [&](int depth, Event event, const Json& parsed) {
        if (depth == 0 && (event == Event::array_start || event == Event::value))
            throw ParamError(expected);
        if (depth > deepest || ++events > maxEvents)
            throw ParamError("this is too large or too deeply nested; " + expected);
        if (event == Event::object_start)
            keys.emplace_back();
        if (event == Event::object_end)
            keys.pop_back();
        // The library would keep one of two equal keys in silence.
        if (event == Event::key && !keys.back().insert(parsed.get<std::string>()).second)
            throw ParamError(parsed.get<std::string>() + " is given twice; remove one");
        return true;
    };
    try {
        return Json::parse(json, check);
    } catch (const Json::parse_error& error) {
        const std::string_view message = error.what();
        const auto line = std::ranges::count(json.substr(0, error.byte - 1), '\n') + 1;
        throw ParamError("line " + std::to_string(line) + " is not valid JSON" +
                         std::string(message.substr(message.find(": "))));
    } catch (const Json::out_of_range&) {
        throw ParamError("a number is too large to read");
    }
}

int takeVersion(Json& object, const std::string& what)
{
    const Json value = object["version"];
    object.erase("version");
    const std::string text = value.is_number() || value.is_string() ? flagText("version", value) : "";
    for (int version = 1; version <= formatVersion; ++version) {
        if (text == std::to_string(version))
            return version;
    }
    const std::string current = std::to_string(formatVersion);
    if (value.is_number() && value.get<double>() > formatVersion)
        throw ParamError("version " + text + " is newer than this release reads (" + current + "); update Houghscope");
    throw ParamError("version is missing or wrong; " + what + R"( has "version": )" + current);
}

Params innerParams(Json preset, const std::filesystem::path& folder)
{
    if (!preset.is_null() && !preset.is_object())
        throw ParamError(R"(give a preset's keys and values, such as {"unit": "mm"})");
    const int version = preset.contains("version") ? takeVersion(preset, "a preset") : formatVersion;
    Params params;
    for (const auto& [key, value] : preset.items()) {
        const ParamSpec& spec = paramSpec(key);
        const std::string text = flagText(key, value);
        if (key == "template")
            params.of<Match>().templates = at(key, [&] { return parseTemplates(text, folder); });
        else
            spec.set(params, key == "lens" ? withLensFolder(text, folder) : text);
    }
    validate(params);
    if (version == 1)
        migrateFromVersion1(preset, params);
    return params;
}

Params parsePreset(std::string_view json, const std::filesystem::path& folder)
{
    Json object = parseJsonObject(json, R"(a preset is one JSON object, such as {"version": 2, "blur": 3})");
    object.emplace("version", nullptr); // Only within another file may it be left out.
    return innerParams(std::move(object), folder);
}

Params loadPreset(const std::filesystem::path& pathOrName)
{
    const std::string name = pathOrName.string();
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(pathOrName, ignored)) {
        if (const auto found = presetTexts().find(name); found != presetTexts().end())
            return parsePreset(found->second);
        throw FileError(name + ": there is no such preset file; those built in are " + joined(presetNames(), ", "));
    }
    return namingFile(pathOrName, [&] { return parsePreset(readSmallFile(pathOrName), pathOrName.parent_path()); });
}

std::vector<std::string> presetNames()
{
    std::vector<std::string> names;
    for (const auto& [name, text] : presetTexts())
        names.push_back(name);
    return names;
}

void setParam(Params& params, std::string_view key, std::string_view value)
{
    paramSpec(key).set(params, value);
}

std::string formatPreset(const Params& params)
{
    JsonObjectText object(",\n  ");
    object.add("version", std::to_string(formatVersion));
    for (const ParamSpec& spec : paramTable()) {
        const std::string value = spec.get(params);
        const bool isNumber = (spec.kind == ParamKind::Integer || spec.kind == ParamKind::Real) && value != autoText;
        object.add(spec.key, isNumber ? value : jsonString(value));
    }
    return "{\n  " + object.members() + "\n}\n";
}

} // namespace houghscope
