#include "app/window/controls/tool_controls.h"

#include "app/window/document.h"
#include "app/window/findings.h"
#include "app/window/session/session.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/pane_marks.h"
#include "ui/panels/notice.h"
#include "ui/theme.h"
#include "ui/widgets.h"

#include <QActionGroup>

namespace houghscope {

ToolControls::ToolControls(const Workspace& workspace)
    : m_workspace(workspace)
    , m_tools(new QActionGroup(this))
{
    Findings& findings = workspace.findings;
    addPicker(
        {"select", "&Select", Qt::Key_V, {}},
        [this](const CanvasPoint& at) { m_workspace.findings.select(detectionAt(at)); }, Qt::ArrowCursor);
    addPicker({"remove", "&Remove detections", Qt::Key_X,
               "Click a wrong detection to leave it out of the count and the exports; click again to bring it back"},
              [&findings](const CanvasPoint& at) {
                  if (at.pane.showsFrame())
                      findings.toggleRemovalAt(at.point, at.reach());
              });
    putDown();

    QAction* removeSelected =
        makeAction(&workspace.window, "remove-selected", "Re&move selected", QKeySequence::Delete);
    removeSelected->setEnabled(false);
    connect(&findings, &Findings::selectionChanged, this,
            [&findings, removeSelected] { removeSelected->setEnabled(findings.selected().has_value()); });
    connect(removeSelected, &QAction::triggered, this, [&findings] {
        if (const auto selected = findings.selected())
            findings.remove(*selected);
    });
    connect(
        makeAction(&workspace.window, "restore-removed", "Restore &all removed"), &QAction::triggered, this, [this] {
            m_workspace.document.apply("Restore detections", [](Edits& edits) { edits.corrections.removals.clear(); });
        });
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

void ToolControls::addPen(const Tool& tool, const Sketch& sketch, const CanvasInput::Drawn& drawn)
{
    connect(add(tool), &QAction::toggled, this, [this, sketch, drawn](bool inHand) {
        if (inHand)
            m_workspace.input.draw(sketch, drawn);
    });
}

void ToolControls::putDown()
{
    m_tools->actions().front()->setChecked(true);
}

QString ToolControls::inHand() const
{
    return m_tools->checkedAction()->objectName();
}

std::optional<Detection> ToolControls::detectionAt(const CanvasPoint& at) const
{
    if (at.pane.showsFrame())
        return m_workspace.findings.detectionAt(at.point, at.reach());

    const Params& resolved = m_workspace.session.analysis()->result.resolved;
    const QTransform toWidget = at.pane.toWidget();
    std::optional<Detection> nearest;
    double least = clickReach;
    for (const Detection& detection : m_workspace.findings.detections()) {
        const auto peak = peakOf(detection.shape, at.pane, resolved);
        const double gap = peak ? toWidget.map(QLineF(toQt(*peak), toQt(at.point))).length() : clickReach;
        if (gap < least) {
            least = gap;
            nearest = detection;
        }
    }
    return nearest;
}

QAction* ToolControls::add(const Tool& tool)
{
    QAction* action =
        m_tools->addAction(makeAction(&m_workspace.window, tool.name, tool.text, tool.shortcut, tool.hint));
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
