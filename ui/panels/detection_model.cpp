#include "ui/panels/detection_model.h"

#include "core/kind.h"
#include "ui/overlay/to_qt.h"

#include <algorithm>

namespace houghscope {

std::vector<DetectionModel::Column> DetectionModel::makeColumns(const Kind& kind, const Params& params, bool hasClasses)
{
    const ScaleParams& scale = params.scale;
    std::vector<Column> columns{{"#", "Rank, or identity when tracking", 0, &Detection::number}};
    if (!kind.size.key.empty()) {
        const QString title = toQt(kind.size.symbol.empty() ? kind.size.title : kind.size.symbol);
        if (scale.isSet())
            columns.push_back({title + " " + sizeUnit(scale), toQt(kind.size.title), 2,
                               [](const Detection& detection) { return detection.realSize.value_or(0); }});
        columns.push_back({title + " px", toQt(kind.size.title), 2,
                           [&kind](const Detection& detection) { return kind.sizeOf(detection.shape, Scale({})); }});
    }
    if (hasClasses) {
        const auto lookOf = [](const Detection& detection) { return detection.appearance.value_or(Appearance()); };
        columns.push_back({"Class", "By size and colour", 0, {}, false, [=](const Detection& one) {
                               return toQt(lookOf(one).className);
                           }});
        columns.push_back({"Colour", "The median inside it", 0, {}, false, [=](const Detection& one) {
                               return toQt(formatColour(lookOf(one).colour));
                           }});
        columns.push_back(
            {"Area", "In square " + sizeUnit(scale), 1, [=](const Detection& one) { return lookOf(one).area; }});
        columns.push_back({"Bright", "From 0 to 255", 0, [=](const Detection& one) { return lookOf(one).brightness; }});
    }
    if (&kind == &kindOf(Match()))
        columns.push_back({"Template", "The one that fits best", 0, {}, false, [params](const Detection& one) {
                               return toQt(templateName(std::get<Match>(one.shape), params));
                           }});
    for (const std::vector<Field>* fields : {&kind.geometry, &kind.quality}) {
        for (const Field& field : *fields) {
            if (!field.title.empty())
                columns.push_back({toQt(field.title), toQt(field.help), field.shownDecimals,
                                   [&field](const Detection& detection) { return field.read(detection.shape); },
                                   fields == &kind.quality});
        }
    }
    columns.push_back(
        {"Sure", "Significance: how sure it is that the shape is real", 0, &Detection::significance, true});
    return columns;
}

void DetectionModel::setDetections(std::span<const Detection> detections, const Kind& kind, const Params& params)
{
    beginResetModel();
    m_rows.clear();
    std::ranges::copy_if(detections, std::back_inserter(m_rows),
                         [index = kind.index()](const Detection& detection) { return detection.id.kind == index; });
    m_columns = makeColumns(kind, params, !m_rows.empty() && m_rows.front().appearance);
    endResetModel();
}

int DetectionModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int DetectionModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

QVariant DetectionModel::data(const QModelIndex& index, int role) const
{
    if (role == Qt::TextAlignmentRole)
        return (Qt::AlignRight | Qt::AlignVCenter).toInt();
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::UserRole))
        return {};
    const Column& column = m_columns[static_cast<std::size_t>(index.column())];
    const Detection& row = m_rows[static_cast<std::size_t>(index.row())];
    if (column.text)
        return column.text(row);
    if (role == Qt::UserRole)
        return column.value(row);
    if (row.isAdded && column.isQuality)
        return "added";
    return (row.isAdded && index.column() == 0 ? "+" : "") + QString::number(column.value(row), 'f', column.decimals);
}

QVariant DetectionModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount({}))
        return {};
    const Column& column = m_columns[static_cast<std::size_t>(section)];
    if (role == Qt::DisplayRole)
        return column.title;
    return role == Qt::ToolTipRole ? column.help : QVariant();
}

} // namespace houghscope
