#pragma once

#include "core/error.h"
#include "core/params.h"

#include <nlohmann/json_fwd.hpp>

#include <filesystem>

// What presets, plans and saved work share. All of it throws ParamError.
namespace houghscope {

class Kind;

/// One JSON object, with no key twice. `expected` is the message for anything else.
nlohmann::json parseJsonObject(std::string_view json, const std::string& expected, int maxEvents = 50'000);

/// Of presets, plans and saved work as they are written. Every earlier one is read.
inline constexpr int formatVersion = 2;

/// `what` is such as "a preset". Takes the version out of the object, and returns it.
int takeVersion(nlohmann::json& object, const std::string& what);

/// From a preset's keys and values, which mean what the flags do unless the preset says that it is of version 1. Within
/// another file it may leave out its version, or be null. A lens file is looked for in `folder`.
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
