#pragma once

#include <map>
#include <string>

namespace houghscope {

/// The files of resources/presets by name, embedded by core/CMakeLists.txt.
const std::map<std::string, std::string>& presetTexts();

} // namespace houghscope
