#include "core/formats/preset.h"

#include "core/error.h"
#include "core/formats/json_text.h"
#include "core/formats/param_table.h"
#include "core/formats/text.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace houghscope {
namespace {

using Json = nlohmann::json;

constexpr int presetVersion = 1;

Json parseObject(std::string_view json)
{
    std::set<std::string> keys;
    // The library would keep one of two equal keys in silence.
    const auto check = [&](int depth, Json::parse_event_t event, const Json& parsed) {
        if (depth == 1 && event == Json::parse_event_t::key && !keys.insert(parsed.get<std::string>()).second)
            throw ParamError(parsed.get<std::string>() + " is given twice; remove one");
        if (depth == 0 && (event == Json::parse_event_t::array_start || event == Json::parse_event_t::value))
            throw ParamError(R"(a preset is one JSON object, such as {"version": 1, "blur": 3})");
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

void checkVersion(const Json& value)
{
    const std::string version = value.is_number() || value.is_string() ? flagText("version", value) : "";
    if (value.is_number() && value.get<double>() > presetVersion)
        throw ParamError("version " + version + " is newer than this release reads (" + std::to_string(presetVersion) +
                         "); update Houghscope");
    if (version != std::to_string(presetVersion))
        throw ParamError(R"(version is missing or wrong; a preset has "version": 1)");
}

} // namespace

Params parsePreset(std::string_view json)
{
    Json object = parseObject(json);
    checkVersion(object["version"]);
    object.erase("version");
    Params params;
    for (const auto& [key, value] : object.items()) {
        const ParamSpec& spec = paramSpec(key);
        spec.set(params, flagText(key, value));
    }
    validate(params);
    return params;
}

std::string formatPreset(const Params& params)
{
    JsonObjectText object(",\n  ");
    object.add("version", std::to_string(presetVersion));
    for (const ParamSpec& spec : paramTable()) {
        const std::string value = spec.get(params);
        const bool isNumber = (spec.kind == ParamKind::Integer || spec.kind == ParamKind::Real) && value != autoText;
        object.add(spec.key, isNumber ? value : jsonString(value));
    }
    return "{\n  " + object.members() + "\n}\n";
}

} // namespace houghscope
