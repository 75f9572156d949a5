#pragma once

#include "app/window/workspace.h"
#include "core/shape.h"
#include "ui/canvas/pane.h"

#include <QObject>

class QPainter;

namespace houghscope {

class ToolControls;
class TuningPanel;

/// The tools that mark wanted and unwanted shapes, and their label files.
class MarkControls : public QObject {
public:
    MarkControls(const Workspace& workspace, ToolControls& tools, TuningPanel& panel);

private:
    void addTools();
    void add(const Shape& drawn, bool isWanted);
    void addCommands();
    void toggleAt(const CanvasPoint& at, bool isWanted);
    void wantAll();
    void load(const QString& path);
    void display();
    void paint(QPainter& painter, const Pane& pane) const;

    Workspace m_workspace;
    ToolControls& m_tools;
    TuningPanel& m_panel;
};

} // namespace houghscope
