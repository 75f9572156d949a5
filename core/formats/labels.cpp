#include "core/formats/labels.h"

#include "core/error.h"
#include "core/formats/csv.h"
#include "core/formats/text.h"
#include "core/tuning/example.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace houghscope {
namespace {

constexpr double maxCoordinate = 1e6;

std::vector<std::string_view> keysOf(const Kind& kind)
{
    std::vector<std::string_view> keys(kind.geometry.size());
    std::ranges::transform(kind.geometry, keys.begin(), &Field::key);
    return keys;
}

/// Reads the records that follow a header.
class LabelTable {
public:
    LabelTable(std::vector<std::string> header, char separator)
        : m_header(std::move(header))
        , m_separator(separator)
    {
        std::ranges::transform(m_header, m_header.begin(), lowerCase);
        for (const Kind* kind : drawnKinds())
            findColumns(*kind);
    }

    bool isValid() const { return !m_kinds.empty(); }

    void read(std::vector<std::string> cells, Labels& labels) const
    {
        if (!std::ranges::all_of(cells | std::views::drop(std::ssize(m_header)), &std::string::empty))
            throw ParamError("there are more cells than columns; write numbers with a decimal point");
        cells.resize(m_header.size());
        for (const KindColumns& own : m_kinds) {
            if (std::ranges::all_of(own.columns, [&](std::size_t column) { return cells[column].empty(); }))
                continue;
            std::vector<double> values;
            for (const std::size_t column : own.columns) {
                try {
                    values.push_back(number(cells[column]));
                } catch (const ParamError& error) {
                    throw ParamError("column " + m_header[column] + ": " + error.what());
                }
            }
            labels.push_back(own.kind->make(values));
        }
    }

private:
    struct KindColumns {
        const Kind* kind;
        std::vector<std::size_t> columns;
    };

    void findColumns(const Kind& kind)
    {
        std::vector<std::size_t> columns;
        for (const std::string_view key : keysOf(kind)) {
            const auto count = std::ranges::count(m_header, key);
            if (count == 0)
                return;
            if (count > 1)
                throw ParamError("there are two columns named " + std::string(key) + "; remove one");
            columns.push_back(static_cast<std::size_t>(std::ranges::find(m_header, key) - m_header.begin()));
        }
        m_kinds.push_back({&kind, columns});
    }

    /// Spreadsheets separate with semicolons just where the decimal mark is a comma. Elsewhere 1,234 could be either.
    double number(std::string cell) const
    {
        if (cell.empty())
            throw ParamError("the cell is empty");
        const bool mayGroupThousands = cell.find(',') + 4 == cell.size();
        if (cell.find('.') == std::string::npos && (m_separator == ';' || !mayGroupThousands))
            std::ranges::replace(cell, ',', '.');
        const double value = parseNumber(cell);
        if (std::abs(value) > maxCoordinate)
            throw ParamError(cell + " is beyond " + formatNumber(maxCoordinate));
        return value;
    }

    std::vector<std::string> m_header;
    char m_separator;
    std::vector<KindColumns> m_kinds;
};

/// Nothing if this separator gives no header. Titles above the header are passed over.
std::optional<Labels> parseWith(std::string_view csv, char separator)
{
    std::optional<LabelTable> table;
    Labels labels;
    for (const CsvRecord& record : splitCsv(csv, separator)) {
        try {
            if (table && table->isValid())
                table->read(record.cells, labels);
            else
                table.emplace(record.cells, separator);
        } catch (const ParamError& error) {
            throw ParamError("line " + std::to_string(record.line) + ": " + error.what());
        }
    }
    return table && table->isValid() ? std::optional(labels) : std::nullopt;
}

} // namespace

Labels parseLabels(std::string_view csv)
{
    for (const char separator : {',', ';', '\t'}) {
        if (auto labels = parseWith(csv, separator))
            return *labels;
    }
    std::vector<std::string> choices;
    for (const Kind* kind : drawnKinds())
        choices.push_back(joined(keysOf(*kind), ","));
    throw ParamError("there is no header with the columns " + joined(choices, " or ") + "; add one");
}

std::string formatLabels(const Labels& labels)
{
    std::vector<std::string_view> columns;
    for (const Kind* kind : drawnKinds()) {
        const bool isUsed =
            labels.empty() ? columns.empty() : std::ranges::count(labels, kind->index(), &Shape::index) > 0;
        std::ranges::copy_if(keysOf(*kind), std::back_inserter(columns),
                             [&](std::string_view key) { return isUsed && std::ranges::count(columns, key) == 0; });
    }
    std::string csv = joined(columns, ",") + '\n';
    for (const Shape& shape : labels) {
        const std::vector<Field>& fields = kindOf(shape).geometry;
        for (const std::string_view column : columns) {
            if (const auto field = std::ranges::find(fields, column, &Field::key); field != fields.end())
                csv += formatNumber(std::round(field->read(shape) * 1000) / 1000);
            csv += column == columns.back() ? '\n' : ',';
        }
    }
    return csv;
}

} // namespace houghscope
