#include "app/window/tuning/tuning_controls.h"

#include "app/window/controls/panel_controls.h"
#include "app/window/controls/tool_controls.h"
#include "app/window/document.h"
#include "app/window/session/player.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/example_marks.h"
#include "ui/panels/notice.h"
#include "ui/panels/tuning_panel.h"
#include "ui/widgets.h"

#include <QAction>
#include <QDockWidget>
#include <QToolButton>

namespace houghscope {

TuningControls::TuningControls(const Workspace& workspace, ToolControls& tools, PanelControls& panels)
    : m_workspace(workspace)
    , m_panel(new TuningPanel)
    , m_searches(workspace, *m_panel)
    , m_ask(workspace, tools, m_searches, *m_panel)
    , m_marks(workspace, tools, *m_panel)
{
    addSearches(tools);
    m_panel->placeActions(workspace.window);
    QDockWidget* dock = panels.addPanel(Action::Tune, "Tune", Qt::Key_F9, m_panel);
    connect(dock->toggleViewAction(), &QAction::toggled, &workspace.canvas, &Canvas::updateLayers);

    // The panel shows what its actions lead to, and nothing can be pointed out on a moving picture.
    for (const QToolButton* button : m_panel->findChildren<QToolButton*>()) {
        const bool needsStill = button->defaultAction() != findAction(m_workspace.window, Action::StartTuning) &&
                                button->defaultAction() != findAction(m_workspace.window, Action::CancelSearch);
        connect(button->defaultAction(), &QAction::triggered, this, [this, dock, needsStill] {
            dock->show();
            dock->raise();
            if (needsStill && m_workspace.session.isPlaying())
                m_workspace.session.player().setPlaying(false);
        });
    }
    connect(&workspace.document, &Document::changed, this, [this] {
        if (m_workspace.document.params() != m_reported)
            m_panel->clearTuning();
    });
}

void TuningControls::addSearches(ToolControls& tools)
{
    tools.addPicker(
        {Action::MoreLikeThis, "M&ore like this", Qt::SHIFT | Qt::Key_L,
         "Click a thing to look only for others like it"},
        [this, &tools](const CanvasPoint& at) {
            const Frame frame = m_workspace.session.analysis()->result.frame;
            const auto detection = tools.detectionAt(at);
            // A line's faint part only passes through whatever was clicked.
            const bool isHit =
                detection && (!detection->extent || !at.pane.showsFrame() ||
                              distance(nearestOn(*detection->extent, at.point), at.point) <= at.tolerance());
            const auto example = isHit ? exampleOfDetection(detection->shape, frame.size) : std::nullopt;
            if (!example) {
                findAction(m_workspace.window, Action::Teach)->trigger();
                m_workspace.notice.tell(
                    "That is none of the shapes that were found. Drag a box round it, to find the others like it.");
                return;
            }
            start("More like this", false,
                  [frame, shape = *example](Pipeline& pipeline, const Params& params, const KeepGoing& keepGoing) {
                      return moreLikeThis(pipeline, frame, shape, params, keepGoing);
                  });
        });

    Document& document = m_workspace.document;
    QAction* action =
        makeAction(&m_workspace.window, Action::StartTuning, "&Find the best parameters", Qt::CTRL | Qt::Key_T,
                   "Search for the parameters that give the wanted shapes and not the unwanted");
    action->setEnabled(false);
    connect(&document, &Document::changed, action, [action, &document] {
        action->setEnabled(std::ranges::any_of(document.edits().marks.all, &Marks::Mark::isWanted));
    });
    connect(action, &QAction::triggered, this, [this, &document] {
        start("Tune", !document.edits().marks.isComplete,
              [frames = document.edits().marks.labelledFrames()](Pipeline& pipeline, const Params& params,
                                                                 const KeepGoing& keepGoing) {
                  return tune(pipeline, frames, params, keepGoing);
              });
    });
}

void TuningControls::start(const QString& name, bool ignoresUnmarked, const Tuner& search)
{
    const Params before = m_workspace.document.params();
    const auto tuning = std::make_shared<Tuning>();
    const auto work = [tuning, search, before](Pipeline& pipeline, const KeepGoing& keepGoing) {
        *tuning = search(pipeline, before, keepGoing);
    };
    m_panel->clearTuning();
    m_searches.start("Searching", work, [this, name, ignoresUnmarked, tuning, before] {
        // As changes, so that whatever else was edited meanwhile stays.
        const Changes changes = changesBetween(before, tuning->params);
        m_workspace.document.apply(name, [&](Edits& edits) { edits.params = changed(edits.params, changes); });
        m_reported = m_workspace.document.params();
        m_panel->showTuning(*tuning, changes, ignoresUnmarked);
    });
}

} // namespace houghscope
