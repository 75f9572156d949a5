#include "core/text/csv.h"

#include "core/error.h"
#include "core/text.h"

#include <iomanip>
#include <sstream>

namespace houghscope {

std::vector<CsvRecord> splitCsv(std::string_view csv, char separator)
{
    std::vector<CsvRecord> records{{1, {""}}};
    int line = 1;
    bool quoted = false;
    bool wasQuoted = false;
    for (std::size_t i = 0; i < csv.size(); ++i) {
        if (csv.substr(i, 2) == "\r\n")
            continue;
        const char letter = csv[i] == '\r' ? '\n' : csv[i];
        std::vector<std::string>& cells = records.back().cells;
        line += letter == '\n';
        if (letter == '"' && (wasQuoted || trimmed(cells.back()).empty())) {
            if (wasQuoted && !quoted && csv[i - 1] == '"')
                cells.back() += letter;
            quoted = !quoted;
            wasQuoted = true;
        } else if (quoted || (letter != separator && letter != '\n')) {
            cells.back() += letter;
        } else {
            wasQuoted = false;
            if (letter == separator)
                cells.emplace_back();
            else
                records.push_back({line, {""}});
        }
    }
    if (quoted)
        throw ParamError("line " + std::to_string(records.back().line) + ": a quote is never closed");
    for (CsvRecord& record : records) {
        for (std::string& cell : record.cells)
            cell = std::string(trimmed(cell));
    }
    return records;
}

std::string csvText(const std::string& text)
{
    std::string cell = (text.find_first_of("=+-@\t\r") == 0 ? "'" : "") + text;
    if (text.find_first_of(",;\"\t\r\n") == std::string::npos)
        return cell;
    std::ostringstream quoted;
    quoted << std::quoted(cell, '"', '"');
    return quoted.str();
}

} // namespace houghscope
