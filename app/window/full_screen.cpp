#include "app/window/full_screen.h"

#include "ui/canvas/canvas.h"
#include "ui/canvas/canvas_input.h"
#include "ui/panels/notice.h"
#include "ui/widgets.h"

#include <QAction>

namespace houghscope {

FullScreen::FullScreen(const Workspace& workspace, QWidget& readout)
    : m_workspace(workspace)
    , m_readout(readout)
    , m_action(makeAction(&workspace.window, Action::FullScreen, "Fu&ll screen", Qt::Key_F11))
{
    readout.hide();
    m_action->setCheckable(true);
    connect(m_action, &QAction::triggered, this, [this](bool on) { on ? enter() : leave(); });
    connect(&workspace.input, &CanvasInput::dismissed, this, &FullScreen::leave);
}

void FullScreen::enter()
{
    QWidget& window = m_workspace.window;
    for (QWidget* kept = &m_workspace.canvas; kept != &window; kept = kept->parentWidget()) {
        for (QWidget* sibling : kept->parentWidget()->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
            if (sibling != kept && sibling->isVisible() && !sibling->isWindow() &&
                !sibling->property("staysInFullScreen").toBool())
                m_hidden.append(sibling);
        }
    }
    for (QWidget* widget : std::as_const(m_hidden))
        widget->hide();
    m_readout.show();
    m_workspace.canvas.setFocus();
    window.setWindowState(window.windowState() | Qt::WindowFullScreen);
    m_workspace.notice.tell("Escape leaves full screen.");
}

void FullScreen::leave()
{
    if (m_readout.isHidden())
        return;
    for (QWidget* widget : std::exchange(m_hidden, {})) {
        if (widget)
            widget->show();
    }
    m_readout.hide();
    m_action->setChecked(false);
    m_workspace.window.setWindowState(m_workspace.window.windowState() & ~Qt::WindowFullScreen);
}

void FullScreen::setShown(QWidget& widget, bool shown)
{
    // The focus would pass to whatever button comes next, and take the space bar with it.
    if (!shown && widget.isAncestorOf(m_workspace.window.focusWidget()))
        m_workspace.canvas.setFocus();
    m_hidden.removeAll(&widget);
    if (m_readout.isHidden())
        widget.setVisible(shown);
    else if (shown)
        m_hidden.append(&widget);
}

} // namespace houghscope
