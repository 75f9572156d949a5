#pragma once

#include "app/window/workspace.h"
#include "ui/action.h"
#include "ui/canvas/canvas_input.h"
#include "ui/overlay/captions.h"

#include <QKeySequence>

class QAction;
class QActionGroup;

namespace houghscope {

/// The tools beside the picture, of which one is in hand: select here, and any that others add.
class ToolControls : public QObject {
public:
    struct Tool {
        Action action;
        QString text;
        QKeySequence shortcut;
        QString hint; ///< How to use it: the tooltip, and a notice when it is taken up.
    };

    explicit ToolControls(const Workspace& workspace);

    /// A tool that acts on a click.
    void addPicker(const Tool& tool, const CanvasInput::Pick& picked, Qt::CursorShape cursor = Qt::PointingHandCursor);
    /// A tool that draws a figure on the picture.
    void addPen(const Tool& tool, const Sketch& sketch, const CanvasInput::Drawn& drawn,
                const CanvasInput::Pick& clicked = {});
    /// A tool that draws freehand.
    void addBrush(const Tool& tool, const CanvasInput::Brush& brush);
    /// Goes back to selecting.
    void putDown();
    Action::Id inHand() const;

    /// The detection under a click, on a picture or by its peak in an accumulator.
    std::optional<Detection> detectionAt(const CanvasPoint& at) const;

private:
    QAction* add(const Tool& tool);

    Workspace m_workspace;
    QActionGroup* m_tools;
};

} // namespace houghscope
