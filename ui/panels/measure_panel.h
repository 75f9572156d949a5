#pragma once

#include "core/params.h"

#include <QWidget>

class QLabel;
class QListWidget;
class QVBoxLayout;

namespace houghscope {

class ParamRow;

/// Lists the regions, the scale's references, the plane and the lens, which can be deleted, and says how well the
/// references agree.
class MeasurePanel : public QWidget {
    Q_OBJECT

public:
    MeasurePanel();

    /// Adds buttons for the actions of `owner`, which it knows by name.
    void placeActions(const QObject& owner);
    void display(const Params& params);

signals:
    void edited(const QString& key, const QString& value);
    void lensDeleted();

private:
    void deleteCurrent();

    Params m_params;
    QVBoxLayout* m_column;
    QListWidget* m_list;
    QLabel* m_summary;
    ParamRow* m_unit;
};

} // namespace houghscope
