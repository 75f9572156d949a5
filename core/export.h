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

/// Counts, or something derived from the lines, for people to read.
struct AnswerTable {
    std::string title;
    std::vector<std::string> columns;
    std::vector<std::vector<std::string>> rows;
};

/// Those that the parameters ask for.
std::vector<AnswerTable> answerTables(const Analysis& analysis);

/// As CSV, or with tabs for pasting.
std::string formatTable(const AnswerTable& table, char separator);

/// The shapes of one frame or more as a RoiSet.zip, which ImageJ's ROI Manager opens.
class RoiSet {
public:
    /// `slice` is the picture's place in a stack, from 1, or 0 for none. Throws LimitError beyond 65,535 shapes.
    void add(const Analysis& analysis, int slice);
    std::string zip() const;

private:
    void addFile(const std::string& name, const std::string& contents);

    std::string m_files;
    std::string m_directory;
    int m_count = 0;
};

/// What a file of inspections begins with: the CSV header, or nothing.
std::string inspectionHeader(ExportFormat format);

/// One line of JSON, or a row of CSV for each check and for each missing feature that has none.
std::string exportInspection(ExportFormat format, const Result& result, const Inspection& inspection);

} // namespace houghscope
