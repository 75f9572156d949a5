#pragma once

#include "app/cli/syntax.h"
#include "core/device.h"
#include "core/inspection.h"

#include <QStringList>

#include <map>

namespace houghscope {

/// A command line, split up. Everything here throws ParamError for a wrong flag or value.
class Arguments {
public:
    /// `words` are those after the program's name. Reads no file.
    explicit Arguments(const QStringList& words);

    const CommandSpec& command() const { return *m_command; }
    const QStringList& inputs() const { return m_inputs; }
    /// For a command that takes exactly one.
    QString onlyInput() const;

    bool has(std::string_view flag) const { return m_flags.contains(flag); }
    /// The last given, or empty.
    QString value(std::string_view flag) const { return has(flag) ? m_flags.at(flag).last() : QString(); }
    QStringList values(std::string_view flag) const { return has(flag) ? m_flags.at(flag) : QStringList(); }
    /// The value's position among the flag's choices; 0 if it was not given.
    std::size_t choice(std::string_view flag) const;

    bool hasParams() const;
    /// The preset, overridden by the flags, and validated. Throws InputError if the preset cannot be read.
    Params params() const;
    /// The file that --plan names, with its parameters overridden by the flags.
    Plan plan() const;
    DeviceOptions deviceOptions() const;

private:
    Params overriding(Params params) const;
    void takeFlag(const QString& word, QStringList& rest);

    const CommandSpec* m_command;
    QStringList m_inputs;
    std::map<std::string_view, QStringList> m_flags; ///< Keys point into the tables.
};

} // namespace houghscope
