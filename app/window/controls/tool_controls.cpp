#include "app/window/controls/tool_controls.h"

#include "app/window/findings.h"
#include "app/window/session/session.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/pane_marks.h"
#include "ui/panels/notice.h"
#include "ui/theme.h"
#include "ui/widgets.h"

#include <QActionGroup>
#include <QGuiApplication>

namespace houghscope {

ToolControls::ToolControls(const Workspace& workspace)
    : m_workspace(workspace)
    , m_tools(new QActionGroup(this))
{
    const auto select = [this](const CanvasPoint& at) {
        const std::optional<Detection> detection = detectionAt(at);
        if (!QGuiApplication::keyboardModifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier))
            m_workspace.findings.select(detection);
        else if (detection)
            m_workspace.findings.toggleSelected(*detection);
    };
    addPicker({Action::Select, "&Select", Qt::Key_V, {}}, select, Qt::ArrowCursor);
    putDown();
    connect(&workspace.input, &CanvasInput::dismissed, this, [this] {
        m_workspace.findings.select(std::nullopt);
        putDown();
    });
}

void ToolControls::addPicker(const Tool& tool, const CanvasInput::Pick& picked, Qt::CursorShape cursor)
{
    connect(add(tool), &QAction::toggled, this, [this, picked, cursor](bool inHand) {
        if (inHand)
            m_workspace.input.pick(picked, cursor);
    });
}

void ToolControls::addPen(const Tool& tool, const Sketch& sketch, const CanvasInput::Drawn& drawn,
                          const CanvasInput::Pick& clicked)
{
    connect(add(tool), &QAction::toggled, this, [this, sketch, drawn, clicked](bool inHand) {
        if (inHand)
            m_workspace.input.draw(sketch, drawn, clicked);
    });
}

void ToolControls::addBrush(const Tool& tool, const CanvasInput::Brush& brush)
{
    connect(add(tool), &QAction::toggled, this, [this, brush](bool inHand) {
        if (inHand)
            m_workspace.input.brush(brush);
    });
}

void ToolControls::putDown()
{
    m_tools->actions().front()->setChecked(true);
}

Action::Id ToolControls::inHand() const
{
    return m_tools->checkedAction()->data().value<Action::Id>();
}

std::optional<Detection> ToolControls::detectionAt(const CanvasPoint& at) const
{
    if (at.pane.showsFrame())
        return m_workspace.findings.detectionAt(at.point, at.tolerance());

    const Params& resolved = m_workspace.session.analysis()->result.resolved;
    const QTransform toWidget = at.pane.toWidget();
    std::optional<Detection> nearest;
    double minimum = clickTolerance;
    for (const Detection& detection : m_workspace.findings.detections()) {
        const auto peak = peakOf(detection.shape, at.pane, resolved);
        const double gap = peak ? toWidget.map(QLineF(toQt(*peak), toQt(at.point))).length() : clickTolerance;
        if (gap < minimum) {
            minimum = gap;
            nearest = detection;
        }
    }
    return nearest;
}

QAction* ToolControls::add(const Tool& tool)
{
    QAction* action =
        m_tools->addAction(makeAction(&m_workspace.window, tool.action, tool.text, tool.shortcut, tool.hint));
    action->setData(QVariant::fromValue(tool.action.id));
    action->setCheckable(true);
    connect(action, &QAction::toggled, this, [this, hint = tool.hint](bool inHand) {
        if (!inHand)
            return;
        m_workspace.canvas.setFocus();
        if (hint.isEmpty())
            m_workspace.notice.resolve(Notice::Topic::None);
        else
            m_workspace.notice.tell(hint + ".");
    });
    return action;
}

} // namespace houghscope
