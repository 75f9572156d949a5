#pragma once

#include "app/cli/syntax.h"

#include <string>

namespace houghscope {

struct ParamSpec;

std::string versionText();
std::string helpText(const CommandSpec& command);

/// "houghscope detect INPUT... [FLAGS] [PARAMETERS]"
std::string usageLine(const CommandSpec& command);
/// What follows the flag: "N", "N|auto", "l1|l2" and so on.
std::string valueSyntax(const ParamSpec& spec);
/// "1 to 31 px", or empty if the parameter is not a number.
std::string rangeText(const ParamSpec& spec);
/// The help, then the range and the default.
std::string describeParam(const ParamSpec& spec);

inline constexpr std::string_view exitStatusText =
    "0 done, 1 an input or output failed (the other inputs are still processed), 2 a wrong flag or value, 3 no usable "
    "OpenCL device, 4 all ran but a check of inspect failed.";

} // namespace houghscope
