#pragma once

#include "app/window/workspace.h"
#include "core/analyzer.h"
#include "ui/canvas/canvas_input.h"

namespace houghscope {

class ToolControls;

/// Selects many shapes, with a box or all at once, and copies them as rows.
class SelectionControls : public QObject {
public:
    SelectionControls(const Workspace& workspace, const ToolControls& tools);

private:
    std::optional<CanvasInput::Grip> boxFrom(const CanvasPoint& at);
    void stretchBox(Point from, Point offset);
    void copyRows() const;

    Workspace m_workspace;
    const ToolControls& m_tools;
    std::optional<QRectF> m_box; ///< In the frame's pixels, while it is dragged.
    std::vector<Detection> m_beforeBox;
};

} // namespace houghscope
