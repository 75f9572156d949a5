#include "app/cli/help.h"

#include "core/param_table.h"
#include "core/text.h"

namespace houghscope {
namespace {

constexpr std::size_t pageWidth = 80;
constexpr std::size_t termWidth = 27;

/// Continues `line` with the text, which starts at column `indent` on this line and those that follow.
std::string wrapped(std::string line, std::string_view text, std::size_t indent)
{
    std::string lines;
    bool isEmpty = true;
    for (const std::string_view word : split(text, ' ')) {
        if (isEmpty ? line.size() > indent : line.size() + 1 + word.size() > pageWidth) {
            lines.append(line, 0, line.find_last_not_of(' ') + 1).append("\n");
            line.clear();
        }
        line.resize(line.size() <= indent ? indent : line.size() + 1, ' ');
        line += word;
        isEmpty = false;
    }
    return lines + line + "\n";
}

std::string entry(const std::string& term, std::string_view text)
{
    return wrapped("  " + std::string(trimmed(term)) + "  ", text, termWidth);
}

std::string flagEntries(std::span<const FlagSpec> flags)
{
    std::string text;
    for (const FlagSpec& flag : flags)
        text += entry("--" + std::string(flag.name) + " " + std::string(flag.value), flag.help);
    return text;
}

std::string paramEntries()
{
    std::string text;
    std::optional<std::string_view> group;
    for (const ParamSpec& spec : paramTable()) {
        if (group != spec.group)
            text += "\n" + std::string(spec.group) + ":\n";
        group = spec.group;
        text += entry("--" + std::string(spec.key) + " " + valueSyntax(spec), describeParam(spec));
    }
    return text;
}

} // namespace

std::string versionText()
{
    return "houghscope " HOUGHSCOPE_VERSION;
}

std::string usageLine(const CommandSpec& command)
{
    std::string line = "houghscope";
    for (const std::string_view part : {command.name, command.inputs}) {
        if (!part.empty())
            line.append(" ").append(part);
    }
    return line + (command.takesParams ? " [FLAGS] [PARAMETERS]" : "");
}

std::string valueSyntax(const ParamSpec& spec)
{
    switch (spec.kind) {
    case ParamKind::Choice:
        return joined(spec.choices, "|");
    case ParamKind::Choices:
        return joined(spec.choices, ",");
    case ParamKind::Text:
        return "TEXT";
    case ParamKind::Integer:
    case ParamKind::Real:
        break;
    }
    return spec.allowsAuto ? "N|auto" : "N";
}

std::string rangeText(const ParamSpec& spec)
{
    if (spec.kind != ParamKind::Integer && spec.kind != ParamKind::Real)
        return {};
    return formatNumber(spec.range.min) + " to " + formatNumber(spec.range.max) +
           (spec.unit.empty() || spec.unit == "°" ? "" : " ") + std::string(spec.unit);
}

std::string describeParam(const ParamSpec& spec)
{
    std::string text(spec.help);
    const std::string range = rangeText(spec);
    if (const std::string initial = spec.get({}); !initial.empty())
        text += " (" + (range.empty() ? "" : range + "; ") + "default " + initial + ")";
    return text;
}

std::string helpText(const CommandSpec& command)
{
    std::string text = "Usage: " + usageLine(command) + "\n";
    if (command.name.empty()) {
        text +=
            "       houghscope COMMAND ...\n\nFinds lines, segments, circles, ellipses and arcs, live, on OpenCL.\n";
        text += wrapped("", command.summary, 0) + "\nCommands, which need no display and each have their own --help:\n";
        for (const CommandSpec& other : commandTable().subspan(1))
            text += entry(std::string(other.name) + " " + std::string(other.inputs), other.summary);
        text += "\nExamples:\n"
                "  houghscope --camera 0\n"
                "  houghscope detect coins.jpg --preset coins --overlay found.png\n"
                "  houghscope detect photos --find circles --output circles.csv\n"
                "  ffmpeg -i clip.mp4 -c:v rawvideo -f nut - | houghscope detect -\n";
    } else {
        text += "\n" + wrapped("", command.summary, 0);
    }
    text += "\nFlags:\n" + flagEntries(command.flags) + flagEntries(commonFlags());
    if (command.takesParams)
        text += paramEntries();
    return text + "\n" + wrapped("Exit status: ", exitStatusText, 13);
}

} // namespace houghscope
