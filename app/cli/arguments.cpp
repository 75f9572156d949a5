#include "app/cli/arguments.h"

#include "app/io/preset.h"
#include "core/measuring.h"
#include "core/param_table.h"
#include "core/text.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace houghscope {
namespace {

std::vector<FlagSpec> flagsOf(const CommandSpec& command)
{
    std::vector<FlagSpec> flags = command.flags;
    flags.insert(flags.end(), commonFlags().begin(), commonFlags().end());
    const std::vector<std::string_view> offOn{"off", "on"};
    for (const ParamSpec& spec : paramTable()) {
        if (command.takesParams)
            flags.push_back({spec.key, spec.choices == offOn ? "off|on" : "VALUE", spec.help});
    }
    return flags;
}

constexpr std::size_t maxTypos = 2;

/// Exact up to maxTypos, and otherwise just larger.
std::size_t editDistance(std::string_view a, std::string_view b)
{
    if (a.size() > b.size() + maxTypos || b.size() > a.size() + maxTypos)
        return maxTypos + 1;
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j)
            diagonal = std::exchange(row[j], std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter != b[j - 1])}));
    }
    return row.back();
}

std::string adviceFor(const std::string& name, const CommandSpec& command)
{
    for (const CommandSpec& other : commandTable()) {
        if (std::ranges::find(other.flags, name, &FlagSpec::name) != other.flags.end())
            return "it belongs to " + (other.name.empty() ? "the window" : "houghscope " + std::string(other.name));
    }
    // People remember a flag's words better than their order: min-radius for radius-min.
    const std::size_t dash = name.find('-');
    const std::string swapped = dash == std::string::npos ? name : name.substr(dash + 1) + "-" + name.substr(0, dash);
    const auto distance = [&](const FlagSpec& flag) {
        return std::min(editDistance(name, flag.name), editDistance(swapped, flag.name));
    };
    const FlagSpec nearest = std::ranges::min(flagsOf(command), {}, distance);
    return distance(nearest) <= maxTypos ? "did you mean --" + std::string(nearest.name) + "?" : "--help lists them";
}

} // namespace

Arguments::Arguments(const QStringList& words)
    : m_command(&commandTable().front())
{
    QStringList rest = words;
    const auto subcommands = commandTable().subspan(1);
    const auto named = std::ranges::find(subcommands, rest.value(0).toStdString(), &CommandSpec::name);
    if (named != subcommands.end()) {
        m_command = &*named;
        rest.removeFirst();
    }
    while (!rest.isEmpty()) {
        const QString word = rest.takeFirst();
        if (word == "--")
            m_inputs << std::exchange(rest, {});
        else if (word.startsWith('-') && word != "-")
            takeFlag(word == "-h" ? "--help" : word, rest);
        else
            m_inputs << word;
    }
}

void Arguments::takeFlag(const QString& word, QStringList& rest)
{
    const QString written = word.section('=', 0, 0);
    const std::string name = written.mid(written.startsWith("--") ? 2 : 1).toStdString();
    const std::vector<FlagSpec> flags = flagsOf(*m_command);
    const auto flag = std::ranges::find(flags, name, &FlagSpec::name);
    if (flag == flags.end() || !written.startsWith("--"))
        throw ParamError("there is no flag " + written.toStdString() + " here; " + adviceFor(name, *m_command));

    QString value;
    if (word.contains('=')) {
        if (flag->value.empty())
            throw ParamError("--" + name + " takes no value");
        value = word.section('=', 1);
    } else if (flag->value == "off|on") {
        value = QStringList{"off", "on"}.contains(rest.value(0), Qt::CaseInsensitive) ? rest.takeFirst() : "on";
    } else if (!flag->value.empty()) {
        if (rest.isEmpty() || rest.first().startsWith("--"))
            throw ParamError("--" + name + " needs a value; --help says which");
        value = rest.takeFirst();
    }
    if (value.isEmpty() && !flag->value.empty() && flag->value != "VALUE")
        throw ParamError("--" + name + " has an empty value; give " + std::string(flag->value));
    m_flags[flag->name] << value;
}

QString Arguments::onlyInput() const
{
    if (m_inputs.size() != 1)
        throw ParamError(std::string(m_command->name) + " takes one picture or video, not " +
                         std::to_string(m_inputs.size()));
    return m_inputs.first();
}

std::size_t Arguments::choice(std::string_view flag) const
{
    if (!has(flag))
        return 0;
    const std::vector<FlagSpec> flags = flagsOf(*m_command);
    const auto choices = split(std::ranges::find(flags, flag, &FlagSpec::name)->value, '|');
    try {
        return parseChoice(value(flag).toStdString(), choices);
    } catch (const ParamError& error) {
        throw ParamError(std::string(flag) + ": " + error.what());
    }
}

bool Arguments::hasParams() const
{
    return has("preset") || std::ranges::any_of(paramTable(), [this](const ParamSpec& spec) { return has(spec.key); });
}

Params Arguments::params() const
{
    return overriding(has("preset") ? loadPreset(value("preset")) : Params{});
}

Plan Arguments::plan() const
{
    if (has("preset"))
        throw ParamError("preset: a plan holds its own parameters; override single ones with their flags");

    Plan plan = loadPlan(value("plan").toStdString());
    plan.params = overriding(plan.params);
    seekFeatures(plan);
    return plan;
}

Params Arguments::overriding(Params params) const
{
    Overrides overrides;
    for (const ParamSpec& spec : paramTable()) {
        for (const QString& text : values(spec.key))
            overrides[spec.key].push_back(text.toStdString());
    }
    return overridden(std::move(params), overrides);
}

DeviceOptions Arguments::deviceOptions() const
{
    DeviceOptions options;
    options.selector = value("device").toStdString();
    options.variant = static_cast<KernelVariant>(choice("kernel-shape"));
    options.cacheFolder = userCacheFolder();
    return options;
}

} // namespace houghscope
