#include "app/io/labels.h"

#include "app/io/files.h"
#include "core/formats/text.h"

#include <QDir>

#include <algorithm>
#include <cmath>

namespace houghscope {
namespace {

constexpr double maxCoordinate = 1e6;
const QStringList circleColumns{"x", "y", "r"};
const QStringList segmentColumns{"x1", "y1", "x2", "y2"};

struct Record {
    int line = 0;
    QStringList cells;
};

/// Splits CSV, in which a quoted cell may hold separators, line ends and doubled quotes.
std::vector<Record> splitRecords(const QString& csv, QChar separator, const std::string& name)
{
    std::vector<Record> records{{1, {""}}};
    int line = 1;
    bool quoted = false;
    bool wasQuoted = false;
    for (const QChar letter : csv) {
        QStringList& cells = records.back().cells;
        line += letter == '\n';
        if (letter == '"' && (wasQuoted || QStringView(cells.last()).trimmed().isEmpty())) {
            quoted = !quoted;
            wasQuoted = true;
        } else if (quoted || (letter != separator && letter != '\n')) {
            cells.last() += letter;
        } else {
            wasQuoted = false;
            if (letter == separator)
                cells << "";
            else
                records.push_back({line, {""}});
        }
    }
    if (quoted)
        throw InputError(name, "line " + std::to_string(records.back().line) + ": a quote is never closed");
    return records;
}

/// Where the columns of one kind of shape are; empty if any is missing.
std::vector<qsizetype> findColumns(const QStringList& header, const QStringList& names)
{
    std::vector<qsizetype> columns;
    for (const QString& name : names) {
        if (!header.contains(name))
            return {};
        if (header.count(name) > 1)
            throw ParamError("there are two columns named " + name.toStdString() + "; remove one");
        columns.push_back(header.indexOf(name));
    }
    return columns;
}

/// Reads the records that follow a header.
class LabelTable {
public:
    LabelTable(QStringList header, QChar separator)
        : m_header(std::move(header))
        , m_separator(separator)
    {
        for (QString& name : m_header)
            name = name.trimmed().toLower();
        m_circle = findColumns(m_header, circleColumns);
        m_segment = findColumns(m_header, segmentColumns);
    }

    bool isValid() const { return !m_circle.empty() || !m_segment.empty(); }

    void read(const QStringList& cells, Labels& labels) const
    {
        if (!cells.mid(m_header.size()).join("").trimmed().isEmpty())
            throw ParamError("there are more cells than columns; write numbers with a decimal point");
        if (const auto values = numbers(cells, m_circle); !values.empty()) {
            if (values[2] < 0.001) // Saving would round it to 0.
                throw ParamError("r must be at least 0.001");
            labels.circles.push_back({{values[0], values[1]}, values[2]});
        }
        if (const auto values = numbers(cells, m_segment); !values.empty())
            labels.segments.push_back({{values[0], values[1]}, {values[2], values[3]}});
    }

private:
    /// Empty if all the cells are.
    std::vector<double> numbers(const QStringList& cells, const std::vector<qsizetype>& columns) const
    {
        if (std::ranges::all_of(columns, [&](qsizetype column) { return cells.value(column).trimmed().isEmpty(); }))
            return {};
        std::vector<double> values;
        for (const qsizetype column : columns) {
            try {
                values.push_back(number(cells.value(column).trimmed()));
            } catch (const ParamError& error) {
                throw ParamError("column " + m_header[column].toStdString() + ": " + error.what());
            }
        }
        return values;
    }

    /// Spreadsheets separate with semicolons just where the decimal mark is a comma. Elsewhere 1,234 could be either.
    double number(QString cell) const
    {
        if (cell.isEmpty())
            throw ParamError("the cell is empty");
        const bool mayGroupThousands = cell.indexOf(',') == cell.size() - 4;
        if (!cell.contains('.') && (m_separator == ';' || !mayGroupThousands))
            cell.replace(',', '.');
        const double value = parseNumber(cell.toStdString());
        if (std::abs(value) > maxCoordinate)
            throw ParamError(cell.toStdString() + " is beyond " + formatNumber(maxCoordinate));
        return value;
    }

    QStringList m_header;
    QChar m_separator;
    std::vector<qsizetype> m_circle;
    std::vector<qsizetype> m_segment;
};

/// Nothing if this separator gives no header. Titles above the header are passed over.
std::optional<Labels> parseWith(const QString& csv, QChar separator, const std::string& name)
{
    std::optional<LabelTable> table;
    Labels labels;
    for (const Record& record : splitRecords(csv, separator, name)) {
        try {
            if (table && table->isValid())
                table->read(record.cells, labels);
            else
                table.emplace(record.cells, separator);
        } catch (const ParamError& error) {
            throw InputError(name, "line " + std::to_string(record.line) + ": " + error.what());
        }
    }
    return table && table->isValid() ? std::optional(labels) : std::nullopt;
}

} // namespace

std::vector<Example> examplesOf(const Labels& labels, const FindParams& find)
{
    std::vector<Example> examples(labels.circles.begin(), labels.circles.end());
    for (const auto& [from, to] : labels.segments)
        examples.push_back(straightExample(from, to, find));
    return examples;
}

Labels labelsOf(const std::vector<Example>& examples)
{
    Labels labels;
    for (const Example& example : examples) {
        if (const auto stretch = stretchOf(example))
            labels.segments.push_back(*stretch);
        else
            labels.circles.push_back(std::get<Circle>(example));
    }
    return labels;
}

QString labelPath(const QString& picturePath)
{
    const QFileInfo picture(picturePath);
    return picture.dir().filePath(picture.completeBaseName() + ".csv");
}

Labels parseLabels(const QString& csv, const QString& name)
{
    const QString text = QString(csv).replace("\r\n", "\n").replace('\r', '\n');
    for (const QChar separator : {u',', u';', u'\t'}) {
        if (auto labels = parseWith(text, separator, name.toStdString()))
            return *labels;
    }
    throw InputError(name.toStdString(), "there is no header with the columns x,y,r or x1,y1,x2,y2; add one");
}

Labels loadLabels(const QString& path)
{
    return parseLabels(readTextFile(path, 8), path);
}

QByteArray formatLabels(const Labels& labels)
{
    const bool hasSegments = !labels.segments.empty();
    const bool hasCircles = !labels.circles.empty() || !hasSegments;
    const auto cells = [](std::initializer_list<double> values) {
        QStringList texts;
        for (const double value : values)
            texts << QString::fromStdString(formatNumber(std::round(value * 1000) / 1000));
        return texts.join(',');
    };
    QString csv =
        ((hasCircles ? circleColumns : QStringList()) + (hasSegments ? segmentColumns : QStringList())).join(',');
    for (const Circle& circle : labels.circles)
        csv += '\n' + cells({circle.centre.x, circle.centre.y, circle.radius}) + (hasSegments ? ",,,," : "");
    for (const auto& [from, to] : labels.segments)
        csv += (hasCircles ? "\n,,," : "\n") + cells({from.x, from.y, to.x, to.y});
    return csv.toUtf8() + '\n';
}

void saveLabels(const QString& path, const Labels& labels)
{
    saveFile(path, formatLabels(labels));
}

} // namespace houghscope
