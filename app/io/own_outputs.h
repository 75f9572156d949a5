#pragma once

#include <QString>

#include <cstdint>

namespace houghscope {

enum class OutputKind : std::uint8_t {
    Results,
    Preset,
    Picture, ///< An overlay, a dump or a screenshot, still or moving.
    Report,
};

/// Records the digest of a file that a command has just written. Without a record, the file is merely kept safe.
void rememberOutput(const QString& path, OutputKind kind);

/// Whether `path` has contents, and they are not byte for byte what was remembered there as that kind.
bool holdsSomethingElse(const QString& path, OutputKind kind);

/// An unused name beside `path`, such as out.partial.csv, for what a run wrote before it was cut short.
QString partialPath(const QString& path);

} // namespace houghscope
