#include "ui/panels/detection_model.h"

#include <algorithm>

namespace houghscope {
namespace {

template <typename Kind, typename Read>
auto of(Read read)
{
    return [read](const Detection& detection) -> double { return std::invoke(read, std::get<Kind>(detection.shape)); };
}

auto sizeIn(const Scale& scale)
{
    return [scale](const Detection& detection) { return sizeOf(detection.shape, scale).value_or(0); };
}

} // namespace

std::vector<DetectionModel::Column> DetectionModel::makeColumns(std::size_t kind, const ScaleParams& scale)
{
    std::vector<Column> columns{{"#", "Rank, or identity when tracking", 0, &Detection::number}};
    const auto add = [&](std::initializer_list<Column> more) { columns.insert(columns.end(), more); };
    const auto addSize = [&](const QString& title, const QString& help) {
        if (!scale.references.empty())
            add({{title + " " + sizeUnit(scale), help, 2, sizeIn(Scale(scale.references))}});
        add({{title + " px", help, 2, sizeIn(Scale({}))}});
    };

    if (kind == Shape(Line{}).index()) {
        add({{"ρ px", "Distance from the top-left pixel", 1, of<Line>(&Line::rho)},
             {"θ °", "Angle; 0 is vertical", 2, of<Line>(&Line::thetaDeg)},
             {"Votes", "Edge pixels on the line", 0, of<Line>(&Line::votes)}});
    } else if (kind == Shape(Segment{}).index()) {
        addSize("Length", "From end to end");
        add({{"x₁", "First end", 1, of<Segment>([](const Segment& segment) { return segment.from.x; })},
             {"y₁", "First end", 1, of<Segment>([](const Segment& segment) { return segment.from.y; })},
             {"x₂", "Second end", 1, of<Segment>([](const Segment& segment) { return segment.to.x; })},
             {"y₂", "Second end", 1, of<Segment>([](const Segment& segment) { return segment.to.y; })}});
    } else {
        addSize("Ø", "Diameter");
        add({{"x", "Centre", 1, of<Circle>([](const Circle& circle) { return circle.centre.x; })},
             {"y", "Centre", 1, of<Circle>([](const Circle& circle) { return circle.centre.y; })},
             {"Score", "The share of the outline that has an edge", 2, of<Circle>(&Circle::score)},
             {"± r px", "The radius's standard error", 3, of<Circle>(&Circle::radiusError)},
             {"Residual", "How far the edges lie from the circle, in pixels", 2, of<Circle>(&Circle::residual)}});
    }
    return columns;
}

void DetectionModel::setDetections(std::span<const Detection> detections, std::size_t kind, const ScaleParams& scale)
{
    beginResetModel();
    m_columns = makeColumns(kind, scale);
    m_rows.clear();
    std::ranges::copy_if(detections, std::back_inserter(m_rows),
                         [kind](const Detection& detection) { return detection.shape.index() == kind; });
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
    const double value = column.value(m_rows[static_cast<std::size_t>(index.row())]);
    return role == Qt::UserRole ? QVariant(value) : QString::number(value, 'f', column.decimals);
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
