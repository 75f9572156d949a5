#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace houghscope {

struct CsvRecord {
    int line = 0; ///< Where it starts, from 1.
    std::vector<std::string> cells;
};

/// A quoted cell may hold separators, line ends and doubled quotes. Cells are trimmed. Throws ParamError.
std::vector<CsvRecord> splitCsv(std::string_view csv, char separator);

/// A cell that a spreadsheet shows as this text, and does not run as a formula.
std::string csvText(const std::string& text);

} // namespace houghscope
