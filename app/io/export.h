#pragma once

#include "core/result.h"

#include <QByteArray>

namespace houghscope {

struct Tracks;

enum class ExportFormat : std::uint8_t { JsonLines, Csv };

/// What a file begins with: the CSV header, whose columns depend on the scale and on tracking, or nothing.
QByteArray exportHeader(ExportFormat format, const Params& params, bool tracked = false);

/// One line of JSON, or a row of CSV for each shape. Tracks, if given, stand in for the result's lines and circles.
QByteArray exportFrame(ExportFormat format, const Result& result, const Tracks* tracks = nullptr);

} // namespace houghscope
