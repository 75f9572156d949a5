#pragma once

#include "core/params.h"

#include <filesystem>
#include <string_view>

namespace houghscope {

/// From UTF-8. A key that is left out has its default. Throws ParamError, naming the key, for an unknown key, a bad
/// value or a newer version. A lens file is looked for in `folder`.
Params parsePreset(std::string_view json, const std::filesystem::path& folder = {});

/// Writes every value.
std::string formatPreset(const Params& params);

} // namespace houghscope
