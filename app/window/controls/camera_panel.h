#pragma once

#include "app/io/camera_settings.h"

#include <QScrollArea>

#include <functional>

class QAction;
class QBoxLayout;
class QLabel;

namespace houghscope {

/// A row for each control that a camera reports, under the switch that locks it.
class CameraPanel : public QScrollArea {
public:
    using Edit = std::function<void(const QString& key, int value)>;

    CameraPanel(QAction& lock, Edit edit);

    void display(const std::vector<CameraControl>& controls, bool hasCamera);

private:
    class Row;

    void rebuild(const std::vector<CameraControl>& controls);

    Edit m_edit;
    QBoxLayout* m_column;
    QLabel* m_note;
    std::vector<Row*> m_rows;
};

} // namespace houghscope
