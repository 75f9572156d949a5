#include "app/window/controls/panel_controls.h"

#include "app/window/findings.h"
#include "core/pipeline.h"
#include "ui/canvas/canvas.h"
#include "ui/panels/detection_panel.h"
#include "ui/panels/measure_panel.h"
#include "ui/panels/param_panel.h"
#include "ui/panels/timing_panel.h"
#include "ui/theme.h"
#include "ui/widgets.h"

#include <QAction>
#include <QBoxLayout>
#include <QDockWidget>
#include <QLabel>
#include <QMainWindow>
#include <QScrollArea>
#include <QToolButton>

namespace houghscope {
namespace {

using namespace std::chrono_literals;

QWidget* makeTitleBar(QDockWidget& dock)
{
    auto* bar = new QWidget;
    QAction* close = makeAction(bar, Action::ClosePanel, "Close " + dock.windowTitle());
    close->setIcon(icon("close"));
    QObject::connect(close, &QAction::triggered, &dock, &QWidget::close);
    QToolButton* button = makeButton(close);
    button->setProperty("role", "small");
    button->setIconSize({14, 14});
    auto* layout = new QHBoxLayout(bar);
    layout->setContentsMargins(12, 7, 10, 5);
    layout->addWidget(makeLabel(dock.windowTitle(), "heading"), 1);
    layout->addWidget(button);
    return bar;
}

} // namespace

QWidget* scrolling(QWidget* panel)
{
    auto* scroller = new QScrollArea;
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setWidgetResizable(true);
    scroller->setWidget(panel);
    return scroller;
}

PanelControls::PanelControls(const Workspace& workspace, QMainWindow& window)
    : m_workspace(workspace)
    , m_window(window)
    , m_params(new ParamPanel)
    , m_measure(new MeasurePanel)
    , m_distributions(workspace.session, 500ms, [this] { m_params->setDistributions(m_distributions.value()); })
{
    QDockWidget* parameters = addPanel(Action::Parameters, "Parameters", Qt::Key_F5, m_params);
    parameters->titleBarWidget()->deleteLater();
    parameters->setTitleBarWidget(new QWidget);
    window.addDockWidget(Qt::RightDockWidgetArea, parameters);
    parameters->show();

    addDetections();
    connect(addPanel(Action::Measure, "Measure", Qt::Key_F7, scrolling(m_measure))->toggleViewAction(),
            &QAction::toggled, &workspace.canvas, &Canvas::updateLayers);
    addTiming();

    connect(&workspace.session, &Session::analysed, this, &PanelControls::askForDistributions);
    connect(parameters, &QDockWidget::visibilityChanged, this, &PanelControls::askForDistributions);
    // These two sliders have the least to wait for, and should not wait for a histogram that hardly changes.
    connect(m_params, &ParamPanel::held, this, [this](const QString& key, bool down) {
        m_holdsThreshold = down && (key == "line-votes" || key == "circle-score");
        if (!down)
            askForDistributions();
    });
}

QDockWidget* PanelControls::addPanel(const Action& name, const QString& title, const QKeySequence& shortcut,
                                     QWidget* panel)
{
    auto* dock = new QDockWidget(title);
    dock->setObjectName(name.name() + "-panel");
    dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
    dock->setTitleBarWidget(makeTitleBar(*dock));
    dock->setWidget(panel);
    panel->setMinimumWidth(300);
    m_window.addDockWidget(Qt::LeftDockWidgetArea, dock);
    dock->hide();

    QAction* toggle = dock->toggleViewAction();
    toggle->setObjectName(name.name());
    toggle->setIcon(icon(name.name()));
    toggle->setIconVisibleInMenu(false);
    toggle->setShortcut(shortcut);
    toggle->setToolTip(title + " (" + shortcut.toString(QKeySequence::NativeText) + ")");
    // A saved layout comes back as it was.
    connect(toggle, &QAction::triggered, this, [this, dock](bool shown) {
        for (QDockWidget* other : m_window.findChildren<QDockWidget*>()) {
            const bool isSide = other != dock && !other->isAncestorOf(m_params) && !dock->isAncestorOf(m_params);
            if (shown && isSide && m_window.dockWidgetArea(other) == m_window.dockWidgetArea(dock))
                other->close();
        }
    });
    return dock;
}

void PanelControls::addDetections()
{
    auto* panel = new DetectionPanel;
    addPanel(Action::Detections, "Detections", Qt::Key_F6, panel);
    Findings& findings = m_workspace.findings;
    connect(&findings, &Findings::changed, panel, [this, panel, &findings] {
        panel->setDetections(findings.detections(), m_workspace.session.analysis()->result.resolved);
        panel->setSelection(findings.selection());
    });
    // Queued, since selecting refills the table that is still handling the click.
    connect(panel, &DetectionPanel::chosen, &findings, &Findings::setSelection, Qt::QueuedConnection);
}

void PanelControls::addTiming()
{
    auto* panel = new TimingPanel;
    Session& session = m_workspace.session;
    connect(addPanel(Action::Timing, "Timing", Qt::Key_F8, scrolling(panel))->toggleViewAction(), &QAction::toggled,
            this, [&session](bool shown) { session.setExtra(&Extras::stageTimes, shown); });
    connect(&session, &Session::analysed, panel, [&session, panel] {
        if (session.analysis()->extras.stageTimes)
            panel->add(session.analysis()->result);
    });
}

void PanelControls::askForDistributions()
{
    if (m_workspace.session.analysis() && m_params->isVisible() && !m_holdsThreshold)
        m_distributions.ask(&Pipeline::distributions);
}

} // namespace houghscope
