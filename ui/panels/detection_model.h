#pragma once

#include "ui/overlay/captions.h"

#include <QAbstractTableModel>

#include <functional>

namespace houghscope {

/// Detections of one kind, a row each. Qt::UserRole gives a cell's number, for sorting.
class DetectionModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// The other kinds are left out.
    void setDetections(std::span<const Detection> detections, const Kind& kind, const Params& params);
    const std::vector<Detection>& rows() const { return m_rows; }

    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct Column {
        QString title;
        QString help;
        int decimals = 1;
        std::function<double(const Detection&)> value;
        bool isQuality = false;                                  ///< An added shape has none.
        std::function<QString(const Detection&)> text = nullptr; ///< In place of the value.
    };

    static std::vector<Column> makeColumns(const Kind& kind, const Params& params, bool hasClasses);

    std::vector<Column> m_columns;
    std::vector<Detection> m_rows;
};

} // namespace houghscope
