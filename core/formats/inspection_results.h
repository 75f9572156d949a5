#pragma once

#include "core/formats/results.h"

namespace houghscope {

/// What a file of inspections begins with: the CSV header, or nothing.
std::string inspectionHeader(ExportFormat format);

/// One line of JSON, or a row of CSV for each check and for each missing feature that has none.
std::string exportInspection(ExportFormat format, const Result& result, const Inspection& inspection);

} // namespace houghscope
