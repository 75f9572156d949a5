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

/// Put into a drawing or a recording, by which a later run knows it.
inline constexpr const char* outputSignature = "Detections by Houghscope";
inline constexpr const char* reportSignature = "Houghscope report 1";

/// Whether `path` is a file with contents that this program, in any release, would not have written as that kind.
bool holdsSomethingElse(const QString& path, OutputKind kind);

inline constexpr const char* somethingElseText =
    "this file is not an earlier output of that kind; choose another name, or add --overwrite to replace it";

/// An unused name beside `path`, such as out.partial.csv, for what a run wrote before it was cut short.
QString partialPath(const QString& path);

} // namespace houghscope
