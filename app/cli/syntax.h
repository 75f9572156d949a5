#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace houghscope {

/// A flag that is not a parameter.
struct FlagSpec {
    std::string_view name;
    std::string_view value; ///< Empty for a switch. Choices are joined by `|`, and then checked by the parser.
    std::string_view help;
};

struct CommandSpec {
    std::string_view name; ///< Empty for the window.
    std::string_view inputs;
    std::string_view summary;
    std::vector<FlagSpec> flags;
    bool takesParams = true;
};

/// The window comes first. The parser, the help, the manual page and the completions are all made from this.
std::span<const CommandSpec> commandTable();

/// Those of every command.
std::span<const FlagSpec> commonFlags();

} // namespace houghscope
