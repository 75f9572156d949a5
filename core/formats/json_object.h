#pragma once

#include "core/error.h"
#include "core/params.h"

#include <nlohmann/json_fwd.hpp>

#include <filesystem>

// What presets, plans and saved work share. All of it throws ParamError.
namespace houghscope {

class Kind;

/// One JSON object, with no key twice. `expected` is the message for anything else.
nlohmann::json parseJsonObject(std::string_view json, const std::string& expected, int mostEvents = 50'000);

/// `what` is such as "a preset". Takes the version out of the object.
void takeVersion(nlohmann::json& object, const std::string& what);

/// From a preset's keys and values. A lens file is looked for in `folder`.
Params paramsOf(const nlohmann::json& object, const std::filesystem::path& folder);
/// The same for a preset within another file, which may leave out its version or be null.
Params innerParams(nlohmann::json preset, const std::filesystem::path& folder);

/// Also from a number in quotes.
double numberOf(const nlohmann::json& value);
std::string nameOf(const nlohmann::json& value);
const Kind& kindNamed(std::string_view name);
void refuseOtherKeys(const nlohmann::json& object, const std::vector<std::string_view>& keys);

/// Calls `read`, and puts the place before whatever it throws.
template <typename Read>
auto at(const std::string& place, const Read& read)
{
    try {
        return read();
    } catch (const ParamError& error) {
        throw ParamError(place + ": " + error.what());
    }
}

} // namespace houghscope
