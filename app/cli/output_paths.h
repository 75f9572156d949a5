#pragma once

#include "app/io/own_outputs.h"

#include <QSet>
#include <QStringList>

namespace houghscope {

/// Fills in {name}, the input's name without its extension, and {frame}.
QString expandPattern(const QString& pattern, const QString& input, std::int64_t frame);

/// Says where the output of a run that was cut short went, and remembers it. `saved` is what commitPartial() returned.
void reportPartial(const QString& path, const QString& saved, OutputKind kind);

/// Keeps outputs from overwriting an input, each other or, without `overwrite`, a file that is something else.
class OutputPaths {
public:
    /// The presets, plans and lens files that have been read count as inputs too.
    OutputPaths(const QStringList& inputs, bool overwrite);

    /// Throws ParamError if this path may not be written: for use before the run starts.
    void require(const QString& path, OutputKind kind) const;
    /// Throws OutputError in the same case; the path is then taken.
    void claim(const QString& path, OutputKind kind);
    /// Throws likewise, but remembers nothing: for the endless files of an input's later frames.
    void check(const QString& path, OutputKind kind) const;

private:
    /// Why this path may not be written, or empty.
    std::string objection(const QString& path, OutputKind kind) const;

    bool m_overwrite;
    QSet<QString> m_inputs;
    QSet<QString> m_claimed;
};

} // namespace houghscope
