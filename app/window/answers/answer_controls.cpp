#include "app/window/answers/answer_controls.h"

#include "app/window/controls/panel_controls.h"
#include "app/window/document.h"
#include "app/window/session/session.h"
#include "ui/overlay/to_qt.h"
#include "ui/panels/answer_panel.h"
#include "ui/panels/notice.h"
#include "ui/widgets.h"

#include <QAction>
#include <QClipboard>
#include <QDockWidget>
#include <QGuiApplication>

namespace houghscope {

AnswerControls::AnswerControls(const Workspace& workspace, ToolControls& tools, PanelControls& panels)
    : m_workspace(workspace)
    , m_counts(workspace, tools)
    , m_geometry(workspace, tools)
    , m_panel(new AnswerPanel)
{
    connect(
        makeAction(&workspace.window, Action::CopyTable, "Copy the table", {}, "Copy this table, for a spreadsheet"),
        &QAction::triggered, this, [this] {
            if (const AnswerTable* table = m_panel->currentTable()) {
                QGuiApplication::clipboard()->setText(toQt(formatTable(*table, '\t')));
                m_workspace.notice.tell("The table is on the clipboard.");
            }
        });
    connect(makeAction(&workspace.window, Action::ClearAnswers, "Clear all of these", {},
                       "Drop the classes, wells and axes, and all that is made of the lines"),
            &QAction::triggered, this, [this] {
                m_workspace.document.apply("Clear answers", [](Edits& edits) {
                    edits.params.classes = {};
                    edits.params.wells = {};
                    edits.params.axes = {};
                    edits.params.derive = {};
                    edits.corrections.reclassifications.clear();
                });
            });
    m_panel->placeActions(workspace.window);
    connect(panels.addPanel(Action::Answers, "Answers", Qt::Key_F3, scrolling(m_panel)),
            &QDockWidget::visibilityChanged, this, &AnswerControls::display);
    connect(&workspace.session, &Session::analysed, this, &AnswerControls::display);
}

void AnswerControls::display()
{
    if (!m_panel->isVisible())
        return;
    if (m_workspace.session.analysis())
        m_panel->setTables(answerTables(*m_workspace.session.analysis()));
    findAction(m_workspace.window, Action::CopyTable)->setEnabled(m_panel->currentTable() != nullptr);
}

} // namespace houghscope
