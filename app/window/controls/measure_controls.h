#pragma once

#include "app/window/workspace.h"
#include "core/params.h"

#include <QObject>

class QPainter;

namespace houghscope {

struct Pane;
class MeasurePanel;
class ToolControls;

/// The tools that set the scale, and the Measure panel.
class MeasureControls : public QObject {
public:
    MeasureControls(const Workspace& workspace, ToolControls& tools, MeasurePanel& panel);

private:
    void addScaleTools(ToolControls& tools);
    void askForLength(const QString& what, double pixels, Point at);
    void paintReferences(QPainter& painter, const Pane& pane) const;

    Workspace m_workspace;
    MeasurePanel& m_panel;
};

} // namespace houghscope
