#pragma once

#include "app/window/workspace.h"
#include "core/example.h"
#include "ui/canvas/pane.h"

#include <QObject>

class QAction;

namespace houghscope {

class ToolControls;

/// Corrects a count: erases wrong detections, and adds missed shapes by hand.
class CorrectionControls : public QObject {
public:
    CorrectionControls(const Workspace& workspace, ToolControls& tools);

private:
    void addEraser();
    void addPens();
    /// The pen of the first kind that is sought, or of the one after that in hand.
    void takeNextPen();
    void enablePens();
    void add(const Example& drawing);
    /// Adds the shape under a click, of a kind that is drawn as this one.
    void addAt(const Kind& drawn, const CanvasPoint& at);

    Workspace m_workspace;
    ToolControls& m_tools;
    QAction* m_add = nullptr;
    std::vector<std::pair<const Kind*, QAction*>> m_pens;
};

} // namespace houghscope
