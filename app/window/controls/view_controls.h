#pragma once

#include "app/window/controls/carried_frames.h"
#include "app/window/workspace.h"
#include "ui/action.h"

#include <QObject>

class QAction;
class QPainter;

namespace houghscope {

struct Pane;
class ViewBar;
class VoteBar;

/// Puts the session's pictures and the findings' overlay on the canvas, and has the actions that change how.
class ViewControls : public QObject {
public:
    ViewControls(const Workspace& workspace, ViewBar& bar, VoteBar& votes);

private:
    void makeOverlayActions(ViewBar& bar);
    void makeSteadyAction();
    void makeZoomActions(ViewBar& bar);
    QAction* makeToggle(const Action& name, const QString& text, int key, const QString& help);
    void paint(QPainter& painter, const Pane& pane);

    Workspace m_workspace;
    CarriedFrames m_carried{m_workspace};
    QAction* m_overlays = nullptr;
};

} // namespace houghscope
