#pragma once

#include "core/analyzer.h"

namespace houghscope {

enum class ExportFormat : std::uint8_t { JsonLines, Csv };

/// What a file begins with: the CSV header, whose columns depend on the scale and on tracking, or nothing.
std::string exportHeader(ExportFormat format, const Params& params);

/// One line of JSON, or a row of CSV for each detection.
std::string exportFrame(ExportFormat format, const Analysis& analysis);

/// For pasting into a spreadsheet: a header and a row for each, in those columns of the CSV that any of them fills.
std::string tabbedRows(const std::vector<Detection>& detections, const Params& params);

/// What a file of inspections begins with: the CSV header, or nothing.
std::string inspectionHeader(ExportFormat format);

/// One line of JSON, or a row of CSV for each check and for each missing feature that has none.
std::string exportInspection(ExportFormat format, const Result& result, const Inspection& inspection);

} // namespace houghscope
