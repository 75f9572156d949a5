#pragma once

#include "core/params.h"

#include <QWidget>

class QLabel;
class QListWidget;

namespace houghscope {

class ParamRow;

/// Lists the regions and the scale's references, which can be deleted, and says how well the references agree.
class MeasurePanel : public QWidget {
    Q_OBJECT

public:
    MeasurePanel();

    void display(const Params& params);

signals:
    void edited(const QString& key, const QString& value);

private:
    void deleteCurrent();

    Params m_params;
    QListWidget* m_list;
    QLabel* m_summary;
    ParamRow* m_unit;
};

} // namespace houghscope
