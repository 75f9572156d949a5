#pragma once

#include "app/window/answers/count_controls.h"
#include "app/window/answers/geometry_controls.h"

namespace houghscope {

class AnswerPanel;
class PanelControls;

/// The panel of what is made of the shapes, and the controls behind it.
class AnswerControls : public QObject {
public:
    /// The actions of a whole run must have been made.
    AnswerControls(const Workspace& workspace, ToolControls& tools, PanelControls& panels);

private:
    void display();

    Workspace m_workspace;
    CountControls m_counts;
    GeometryControls m_geometry;
    AnswerPanel* m_panel;
};

} // namespace houghscope
