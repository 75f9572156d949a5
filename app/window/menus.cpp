#include "app/window/menus.h"

#include "core/kind_tuning.h"
#include "ui/overlay/to_qt.h"
#include "ui/panels/transport_bar.h"
#include "ui/panels/view_bar.h"
#include "ui/theme.h"
#include "ui/widgets.h"

#include <QMainWindow>
#include <QMenuBar>
#include <QMessageBox>
#include <QToolButton>

namespace houghscope {
namespace {

QList<Action> eachKind(Action::Id id)
{
    QList<Action> all;
    for (const Kind* kind : kinds())
        all.emplace_back(id, toQt(kind->plural));
    return all;
}

QList<Action> eachDrawn(Action::Id id)
{
    QList<Action> all;
    for (const Kind* kind : drawnKinds())
        all.emplace_back(id, toQt(kind->tuning().drawing().name));
    return all;
}

/// Each part is an action, a menu or a list of them.
QList<QAction*> listed(QMainWindow& window, const auto&... parts)
{
    QList<QAction*> actions;
    for (const Action& one : (QList<Action>{parts} + ...)) {
        if (one.id == Action::Separator)
            actions.emplace_back(new QAction(&window))->setSeparator(true);
        else if (const auto* menu = window.findChild<QMenu*>(one.name()))
            actions.append(menu->menuAction());
        else
            actions.append(findAction(window, one));
    }
    return actions;
}

QToolButton& buttonFor(const QToolBar& bar, QAction* action)
{
    return *static_cast<QToolButton*>(bar.widgetForAction(action));
}

void addSpring(QToolBar& bar)
{
    auto* spring = new QWidget;
    spring->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar.addWidget(spring);
}

void addHelp(QMainWindow& window, QMenu& menu)
{
    const auto tell = [&window](const QString& title, const QString& html) {
        auto* box = new QMessageBox(QMessageBox::NoIcon, title, html, QMessageBox::Close, &window);
        box->setAttribute(Qt::WA_DeleteOnClose);
        box->open();
    };
    menu.addActions(listed(window, Action::Tour, Action::SketchPad, Action::Separator));
    menu.addAction("&Mouse and keys", QKeySequence::HelpContents, &window, [tell] {
        tell("Mouse and keys", "<table cellpadding=3>"
                               "<tr><td><b>Wheel</b><td>Zoom to the cursor"
                               "<tr><td><b>Drag</b><td>Pan; with a drawing tool, use the middle or right button"
                               "<tr><td><b>Drag a region</b><td>Move it by its outline, reshape it by its handles"
                               "<tr><td><b>Drag on the line votes</b><td>Keep only that range of angles"
                               "<tr><td><b>Click</b><td>Select a shape and light up its edge pixels"
                               "<tr><td><b>Shift+click, drag</b><td>Select more shapes, or all in a box"
                               "<tr><td><b>Arrows</b><td>Move a crosshair; with Shift finely, with Ctrl pan"
                               "<tr><td><b>Enter</b><td>Click at the crosshair; take up or put down a region"
                               "<tr><td><b>Escape</b><td>Drop the figure, the tool or the selection"
                               "<tr><td><b>1 to 8</b><td>Show a stage</table>"
                               "<p>The menus give the other keys.");
    });
    menu.addAction("&About", &window, [tell] {
        tell("About", "<h3>Houghscope " HOUGHSCOPE_VERSION
                      "</h3>Live Hough lines, segments, circles, ellipses and arcs on OpenCL."
                      "<p>MIT licence. Copyright the Houghscope authors.");
    });
}

void fillMenuBar(QMainWindow& window, const ViewBar& views, const TransportBar& transport)
{
    QMenuBar& bar = *window.menuBar();
    QMenu& file = *bar.addMenu("&File");
    file.addActions(listed(window, Action::Open, Action::OpenFolder, Action::Recent, Action::Scene, Action::SketchPad,
                           Action::Separator, Action::SaveWork, Action::SaveWorkAs, Action::Separator,
                           Action::UseCamera, Action::Cameras, Action::NetworkCamera, Action::Separator,
                           Action::Presets, Action::Export, Action::Separator));
    file.addAction("&Quit", Qt::CTRL | Qt::Key_Q, &window, &QWidget::close);

    bar.addMenu("&Edit")->addActions(listed(window, Action::Undo, Action::Redo, Action::Separator, Action::CopyRows,
                                            Action::Paste, Action::Separator, Action::Select, Action::SelectAll,
                                            Action::Separator, Action::Add, Action::Remove, Action::RemoveSelected,
                                            Action::RestoreRemoved));
    bar.addMenu("&Detect")->addActions(listed(window, eachKind(Action::Find), Action::Separator, Action::Steady,
                                              Action::Track, Action::Separator, Action::Devices));

    QMenu& view = *bar.addMenu("&View");
    view.addMenu("&Stage")->addActions(views.stageActions());
    view.addMenu("Vo&tes")->addActions(listed(window, Action::PinVoters, Action::UnpinLast, Action::UnpinAll,
                                              Action::Separator, Action::WholeCurves, Action::ReplayVotes,
                                              Action::SweepRadius));
    view.addActions(views.layoutActions());
    view.addActions(listed(window, Action::Separator, Action::ZoomIn, Action::ZoomOut, Action::Fit, Action::ActualSize,
                           Action::Separator, Action::Overlays, Action::Numbers, Action::Sizes, Action::Supported,
                           Action::Trails, Action::NearMisses, Action::Pin, Action::Separator, Action::Parameters,
                           Action::Tune, Action::Detections, Action::Measure, Action::Inspect, Action::Timing,
                           Action::CameraSettings, Action::Separator, Action::FullScreen));

    bar.addMenu("&Tune")->addActions(
        listed(window, eachDrawn(Action::Ask), Action::ApplyAnswer, Action::Separator, Action::MoreLikeThis,
               Action::Separator, Action::Want, eachDrawn(Action::Want), Action::WantAll, Action::Separator,
               Action::Shun, eachDrawn(Action::Shun), Action::Separator, Action::MarksComplete, Action::LoadLabels,
               Action::SaveLabels, Action::ClearMarks, Action::Separator, Action::StartTuning, Action::CancelSearch));
    bar.addMenu("&Measure")
        ->addActions(listed(window, Action::Rectangle, Action::Ellipse, Action::Polygon, Action::Exclude,
                            Action::ClearRegions, Action::Separator, Action::KnownLength, Action::KnownDiameter,
                            Action::PlaneCorners, Action::PlaneSides, Action::PlanePoints, Action::ShareScale,
                            Action::ClearScale, Action::Separator, Action::EstimateLens, Action::LoadLens,
                            Action::ClearLens, Action::Separator, Action::Rectified));
    bar.addMenu("&Inspect")
        ->addActions(listed(window, Action::Relate, Action::Ruler, Action::Protractor, Action::Separator,
                            Action::KeepDimension, Action::AddCheck, Action::Separator, Action::NewPlan,
                            Action::OpenPlan, Action::SavePlan));
    bar.addMenu("&Play")->addActions(transport.commands() + listed(window, Action::Separator, Action::RunAll,
                                                                   Action::CancelRun, Action::Separator, Action::Mirror,
                                                                   Action::CameraLock, Action::Record));
    addHelp(window, *bar.addMenu("&Help"));

    // So that the keys also work in full screen, where the menus are hidden.
    for (const QMenu* menu : window.findChildren<QMenu*>()) {
        for (QAction* action : menu->actions()) {
            if (!action->shortcut().isEmpty())
                window.addAction(action);
        }
    }
}

void addMainBar(QMainWindow& window)
{
    QToolBar& bar = *window.addToolBar("Main");
    bar.setObjectName("main-bar");
    bar.setMovable(false);
    bar.setIconSize({22, 18});
    bar.setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    bar.addActions(listed(window, Action::Open, Action::UseCamera, Action::Separator, eachKind(Action::Find),
                          Action::Separator, Action::Presets, Action::Undo, Action::Redo));
    addSpring(bar);
    bar.addActions(listed(window, Action::Tune, Action::Detections, Action::Measure, Action::Inspect, Action::Separator,
                          Action::Export, Action::FullScreen));

    for (QAction* action : listed(window, Action::Undo, Action::Redo, Action::FullScreen))
        buttonFor(bar, action).setToolButtonStyle(Qt::ToolButtonIconOnly);
    for (QAction* action : listed(window, Action::Presets, Action::Export)) {
        action->setIconVisibleInMenu(false);
        QToolButton* button = &buttonFor(bar, action);
        button->setPopupMode(QToolButton::InstantPopup);
        // The button never hears that the mouse has left it for its menu, and would stay lit.
        QObject::connect(action->menu(), &QMenu::aboutToHide, button,
                         [button] { button->setAttribute(Qt::WA_UnderMouse, false); });
    }
    findAction(window, Action::UseCamera)->setIconText("Camera");
    QToolButton& camera = buttonFor(bar, findAction(window, Action::UseCamera));
    camera.setMenu(window.findChild<QMenu*>(Action(Action::Cameras).name()));
    camera.setPopupMode(QToolButton::MenuButtonPopup);
}

} // namespace

void placeActions(QMainWindow& window, QToolBar& tools, ViewBar& views, TransportBar& transport)
{
    fillMenuBar(window, views, transport);
    addMainBar(window);
    tools.addActions(listed(window, Action::Select, Action::Add, Action::Remove, Action::Separator, Action::Rectangle,
                            Action::Ellipse, Action::Polygon, Action::Exclude, Action::Separator, Action::KnownLength,
                            Action::KnownDiameter, Action::PlaneCorners, Action::Separator, Action::Relate,
                            Action::Ruler, Action::Protractor));
    for (QAction* action : listed(window, Action::Mirror, Action::CameraSettings, Action::CameraLock))
        transport.addCameraControl(action);
    transport.addActions(listed(window, Action::Separator, Action::Track, Action::RunAll, Action::Record));
    for (QAction* action : listed(window, Action::CameraLock, Action::Track, Action::RunAll, Action::Record))
        buttonFor(transport, action).setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    findAction(window, Action::Track)->setIconText("Track");
}

} // namespace houghscope
