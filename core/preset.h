#pragma once

#include "core/params.h"

#include <filesystem>
#include <string_view>

namespace houghscope {

/// From UTF-8. A key that is left out has its default. Throws ParamError, naming the key, for an unknown key, a bad
/// value or a newer version. A lens file is looked for in `folder`.
Params parsePreset(std::string_view json, const std::filesystem::path& folder = {});

/// Reads a file or, if there is none of that name, a built-in preset. Throws ParamError, which names the file.
Params loadPreset(const std::filesystem::path& pathOrName);

/// Of the built-in presets: coins, lanes and so on.
std::vector<std::string> presetNames();

/// Writes every value.
std::string formatPreset(const Params& params);

/// Does what the flag of that name does: `setParam(params, "radius-min", "10")`. Throws ParamError.
void setParam(Params& params, std::string_view key, std::string_view value);

} // namespace houghscope
