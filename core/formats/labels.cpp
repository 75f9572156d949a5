#include "core/labels.h"

#include "core/error.h"
#include "core/example.h"
#include "core/kind_tuning.h"
#include "core/parameters/param_rows.h"
#include "core/text.h"
#include "core/text/csv.h"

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

/// What a spreadsheet calls a row that sums up the others.
bool namesSummary(const std::string& cell)
{
    static const std::vector<std::string_view> words{"total", "totals",  "grand total", "subtotal",
                                                     "sum",   "average", "mean",        "median"};
    const std::string word = lowerCase(cell.ends_with(':') ? cell.substr(0, cell.size() - 1) : cell);
    return std::ranges::count(words, word) > 0;
}

/// Finds a total by its arithmetic, whatever it is called.
void refuseSum(const std::vector<LabelRow>& rows)
{
    constexpr std::ptrdiff_t minSummed = 3; // Fewer may add up by chance.
    if (rows.empty())
        return;
    const LabelRow& last = rows.back();
    const auto isAlike = [&](const LabelRow& row) { return row.shape.index() == last.shape.index() && &row != &last; };
    const auto isSum = [&](const Field& field) {
        double sum = 0;
        for (const LabelRow& row : rows)
            sum += isAlike(row) ? field.read(row.shape) : 0;
        return std::abs(sum - field.read(last.shape)) < 0.01;
    };
    if (std::ranges::count_if(rows, isAlike) >= minSummed && std::ranges::all_of(kindOf(last.shape).geometry, isSum))
        throw ParamError("line " + std::to_string(last.line) + " is the sum of the rows above it; remove it");
}

/// Reads the records that follow a header.
class LabelTable {
public:
    LabelTable(std::vector<std::string> header, char separator)
        : m_header(std::move(header))
        , m_separator(separator)
    {
        std::ranges::transform(m_header, m_header.begin(), lowerCase);
        for (const Kind* kind : kinds())
            findColumns(*kind);
    }

    bool isValid() const { return !m_kinds.empty(); }

    void read(CsvRecord record, std::vector<LabelRow>& labels) const
    {
        Cells& cells = record.cells;
        if (!std::ranges::all_of(cells | std::views::drop(std::ssize(m_header)), &std::string::empty))
            throw ParamError("there are more cells than columns; write numbers with a decimal point");
        cells.resize(m_header.size());
        if (std::ranges::any_of(cells, namesSummary))
            return;
        const Kind* named = kindNamed(lowerCase(cellUnder("shape", cells)));
        for (const KindColumns& own : m_kinds) {
            if (named ? own.kind == describedAs(*named, cells) && isFilled(own.kind, cells) : isMeant(own, cells))
                labels.push_back({shapeIn(own, cells), named, sourceIn(cells), frameIn(cells), record.line});
        }
    }

private:
    using Cells = std::vector<std::string>;

    struct KindColumns {
        const Kind* kind;
        std::vector<std::size_t> columns;
    };

    static const Kind* kindNamed(std::string_view name)
    {
        const auto* const kind = std::ranges::find(kinds(), name, &Kind::name);
        return kind == kinds().end() ? nullptr : *kind;
    }

    std::string cellUnder(std::string_view column, const Cells& cells) const
    {
        const auto place = std::ranges::find(m_header, column);
        return place == m_header.end() ? "" : cells[place - m_header.begin()];
    }

    bool isFilled(const Kind* kind, const Cells& cells) const
    {
        const auto own = std::ranges::find(m_kinds, kind, &KindColumns::kind);
        return own != m_kinds.end() &&
               std::ranges::any_of(own->columns, [&](std::size_t column) { return !cells[column].empty(); });
    }

    /// Kinds share columns such as x. A cell speaks for a kind unless it belongs to another that the row gives in full.
    bool isMeant(const KindColumns& own, const Cells& cells) const
    {
        const auto isEmpty = [&](std::size_t column) { return cells[column].empty(); };
        return std::ranges::any_of(own.columns, [&](std::size_t column) {
            return !isEmpty(column) && std::ranges::none_of(m_kinds, [&](const KindColumns& other) {
                return &other != &own && std::ranges::count(other.columns, column) > 0 &&
                       std::ranges::none_of(other.columns, isEmpty);
            });
        });
    }

    /// The ends of a line say more than its angle and distance.
    const Kind* describedAs(const Kind& named, const Cells& cells) const
    {
        const Kind* drawn = &named.tuning().drawnAs();
        return isFilled(drawn, cells) ? drawn : &named;
    }

    Shape shapeIn(const KindColumns& own, const Cells& cells) const
    {
        std::vector<double> values;
        for (const std::size_t column : own.columns) {
            try {
                values.push_back(number(cells[column]));
            } catch (const ParamError& error) {
                throw ParamError("column " + m_header[column] + ": " + error.what());
            }
        }
        return own.kind->make(values);
    }

    /// Without the apostrophe that csvText() may have put in front.
    std::string sourceIn(const Cells& cells) const
    {
        const std::string source = cellUnder("source", cells);
        return source.starts_with('\'') && source.find_first_of("=+-@") == 1 ? source.substr(1) : source;
    }

    std::optional<std::int64_t> frameIn(const Cells& cells) const
    {
        const std::string cell = cellUnder("frame", cells);
        if (cell.empty())
            return {};
        try {
            return std::llround(parseInRange(cell, {0, 1e9}, true));
        } catch (const ParamError& error) {
            throw ParamError(std::string("column frame: ") + error.what());
        }
    }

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
std::optional<std::vector<LabelRow>> parseWith(std::string_view csv, char separator)
{
    std::optional<LabelTable> table;
    std::vector<LabelRow> labels;
    for (const CsvRecord& record : splitCsv(csv, separator)) {
        try {
            if (table && table->isValid())
                table->read(record, labels);
            else
                table.emplace(record.cells, separator);
        } catch (const ParamError& error) {
            throw ParamError("line " + std::to_string(record.line) + ": " + error.what());
        }
    }
    refuseSum(labels);
    return table && table->isValid() ? std::optional(labels) : std::nullopt;
}

} // namespace

std::vector<LabelRow> parseLabels(std::string_view csv)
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
