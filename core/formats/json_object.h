#pragma once

#include "core/params.h"

#include <nlohmann/json_fwd.hpp>

#include <filesystem>

// What presets and plans share. All of it throws ParamError.
namespace houghscope {

/// One JSON object, with no key twice. `expected` is the message for anything else.
nlohmann::json parseJsonObject(std::string_view json, const std::string& expected);

/// `what` is "a preset" or "a plan". Takes the version out of the object.
void takeVersion(nlohmann::json& object, const std::string& what);

/// From a preset's keys and values. A lens file is looked for in `folder`.
Params paramsOf(const nlohmann::json& object, const std::filesystem::path& folder);

} // namespace houghscope
