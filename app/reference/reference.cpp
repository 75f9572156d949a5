// Writes the manual page, the bash completions and the parameter reference into the current folder.

#include "app/cli/help.h"
#include "app/io/files.h"
#include "app/io/preset.h"
#include "core/param_table.h"
#include "core/text.h"

#include <iostream>

namespace houghscope {
namespace {

QString qt(std::string_view text)
{
    return QString::fromStdString(std::string(text));
}

QString markdownPage()
{
    QString page =
        "# Parameters\n\n"
        "<!-- Made from core/parameters/param_table.cpp by the build: cp build/reference/parameters.md docs/ -->\n\n"
        "Each is a flag, a key in presets and a control in the window. "
        "What `auto` chose is in the output's `auto` object.\n";
    std::optional<std::string_view> group;
    for (const ParamSpec& spec : paramTable()) {
        if (std::exchange(group, spec.group) != spec.group)
            page += "\n## " + qt(spec.group) + "\n\n| Flag | Values | Default | Meaning |\n|---|---|---|---|\n";
        const std::string values = joined(spec.choices, ", ") + rangeText(spec) + (spec.allowsAuto ? ", or auto" : "");
        page +=
            "| `--" + qt(spec.key) + "` | " + qt(values) + " | " + qt(spec.get({})) + " | " + qt(spec.help) + " |\n";
    }
    return page;
}

QString roff(std::string_view text)
{
    return qt(text).replace('\\', "\\e").replace('-', "\\-").replace('`', "").replace("°", "\\(de");
}

QString roffFlag(std::string_view name, std::string_view value, std::string_view help)
{
    return ".TP\n\\fB\\-\\-" + roff(name) + "\\fR \\fI" + roff(value) + "\\fR\n" + roff(help) + "\n";
}

QString manualPage()
{
    QString page =
        R"(.TH HOUGHSCOPE 1 "" ")" + qt(versionText()) + "\"\n.nh\n.ad l\n" +
        ".SH NAME\nhoughscope \\- find lines, segments, circles, ellipses and arcs, live, on OpenCL\n.SH SYNOPSIS\n";
    for (const CommandSpec& command : commandTable())
        page += roff(usageLine(command)) + "\n.br\n";
    page += ".SH DESCRIPTION\n";
    for (const CommandSpec& command : commandTable()) {
        page += ".SS " + (command.name.empty() ? "The window" : qt(command.name)) + "\n" + roff(command.summary) + "\n";
        for (const FlagSpec& flag : command.flags)
            page += roffFlag(flag.name, flag.value, flag.help);
    }
    page += ".SH OPTIONS\n";
    for (const FlagSpec& flag : commonFlags())
        page += roffFlag(flag.name, flag.value, flag.help);
    page += ".SH PARAMETERS\n";
    std::optional<std::string_view> group;
    for (const ParamSpec& spec : paramTable()) {
        if (std::exchange(group, spec.group) != spec.group)
            page += ".SS " + qt(spec.group) + "\n";
        page += roffFlag(spec.key, valueSyntax(spec), describeParam(spec));
    }
    return page + ".SH EXIT STATUS\n" + roff(exitStatusText) + R"(
.SH FILES
.TP
.I \(ti/.config/houghscope/window.ini
The window's parameters, layout and recent files.
.TP
.I \(ti/.cache/houghscope
Compiled kernels; safe to delete.
.SH SEE ALSO
The manual, in
.I share/doc/houghscope
under the installation's prefix.
)";
}

/// Words after `prefix`, as one string for compgen.
template <typename Specs, typename Name>
QString words(const Specs& specs, Name name, const QString& prefix)
{
    QStringList list;
    for (const auto& spec : specs)
        list << prefix + qt(spec.*name);
    return list.join(' ');
}

QString valueCases()
{
    QStringList cases{"--preset) words='" + builtInPresets().join(' ') + "'; files=1 ;;"};
    const auto addFlags = [&](std::span<const FlagSpec> flags) {
        for (const FlagSpec& flag : flags) {
            if (qt(flag.value).contains('|'))
                cases << "--" + qt(flag.name) + ") words='" + qt(flag.value).replace('|', ' ') + "' ;;";
        }
    };
    addFlags(commonFlags());
    for (const CommandSpec& command : commandTable())
        addFlags(command.flags);
    for (const ParamSpec& spec : paramTable())
        cases << "--" + qt(spec.key) + ") words='" + qt(spec.allowsAuto ? "auto" : joined(spec.choices, " ")) + "' ;;";
    return cases.join("\n    ");
}

QString completions()
{
    QString commandCases;
    for (const CommandSpec& command : commandTable()) {
        commandCases.prepend("    " + (command.name.empty() ? "*" : qt(command.name)) + ") flags=\"" +
                             words(command.flags, &FlagSpec::name, "--") + (command.takesParams ? " $params" : "") +
                             "\" ;;\n");
    }
    return QString(R"bash(_houghscope() {
    local word=${COMP_WORDS[COMP_CWORD]} words= flags= files=
    local params='%1'
    case ${COMP_WORDS[1]} in
%2    esac
    case ${COMP_WORDS[COMP_CWORD - 1]} in
    %3
    *) files=1; ((COMP_CWORD > 1)) || words='%4' ;;
    esac
    if [[ $word == -* ]]; then
        words="$flags %5" files=
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word"; [[ -z $files ]] || compgen -f -- "$word")
}
complete -o filenames -F _houghscope houghscope
)bash")
        .arg(words(paramTable(), &ParamSpec::key, "--"), commandCases, valueCases(),
             words(commandTable().subspan(1), &CommandSpec::name, ""), words(commonFlags(), &FlagSpec::name, "--"));
}

} // namespace
} // namespace houghscope

int main()
{
    using namespace houghscope;
    try {
        saveFile("houghscope.1", manualPage().toUtf8());
        saveFile("houghscope.bash", completions().toUtf8());
        saveFile("parameters.md", markdownPage().toUtf8());
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
