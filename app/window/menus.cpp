#include "app/window/menus.h"

#include "core/kind_tuning.h"
#include "core/param_table.h"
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
                      "</h3>Live Hough lines, segments, circles, ellipses, arcs and templates on OpenCL."
                      "<p>MIT licence. Copyright the Houghscope authors.");
    });
}

void fillMenuBar(QMainWindow& window, const ViewBar& views, const TransportBar& transport)
{
    QMenuBar& bar = *window.menuBar();
    const auto addSubmenu = [&window](QMenu& menu, const QString& title, const auto&... parts) {
        menu.addMenu(title)->addActions(listed(window, parts...));
    };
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
    QMenu& detect = *bar.addMenu("&Detect");
    detect.addActions(listed(window, eachKind(Action::Find), Action::Separator));
    addSubmenu(detect, "Show it &one", Action::Teach, Action::TeachPolygon, Action::LoadTemplate, Action::RubOut);
    addSubmenu(detect, "&Where to look", Action::Rectangle, Action::Ellipse, Action::Polygon, Action::Exclude,
               Action::ClearRegions);
    detect.addActions(
        listed(window, Action::Separator, Action::Steady, Action::Track, Action::Separator, Action::Devices));

    QMenu& view = *bar.addMenu("&View");
    view.addMenu("&Stage")->addActions(views.stageActions());
    view.addMenu("Vo&tes")->addActions(listed(window, Action::PinVoters, Action::UnpinLast, Action::UnpinAll,
                                              Action::Separator, Action::WholeCurves, Action::ReplayVotes,
                                              Action::SweepRadius));
    view.addActions(views.layoutActions());
    view.addActions(listed(window, Action::Separator, Action::ZoomIn, Action::ZoomOut, Action::Fit, Action::ActualSize,
                           Action::Rectified, Action::Separator));
    addSubmenu(view, "&Overlays", Action::Overlays, Action::Numbers, Action::Sizes, Action::Supported, Action::Trails,
               Action::NearMisses, Action::Pin);
    addSubmenu(view, "&Panels", Action::Parameters, Action::Tune, Action::Detections, Action::Answers, Action::Measure,
               Action::Inspect, Action::Timing, Action::CameraSettings);
    view.addActions(listed(window, Action::FullScreen));

    QMenu& tune = *bar.addMenu("&Tune");
    addSubmenu(tune, "Why is this &missed?", eachDrawn(Action::Ask), Action::Separator, Action::ApplyAnswer);
    tune.addActions(listed(window, Action::MoreLikeThis, Action::Separator));
    addSubmenu(tune, "Mark as &wanted", Action::Want, eachDrawn(Action::Want), Action::WantAll);
    addSubmenu(tune, "Mark as &unwanted", Action::Shun, eachDrawn(Action::Shun), Action::MarksComplete);
    addSubmenu(tune, "&Labels", Action::LoadLabels, Action::SaveLabels, Action::ClearMarks);
    tune.addActions(listed(window, Action::StartTuning, Action::CancelSearch));

    QList<Action> derived;
    for (const std::string_view key : paramSpec("derive").choices)
        derived.emplace_back(Action::Derive, toQt(key));
    bar.addMenu("&Answers")
        ->addActions(listed(window, Action::AutoClasses, Action::TeachClass, Action::MoveToClass, Action::NameRegions,
                            Action::Wells, Action::Separator, Action::PlotMotion, Action::Axes, Action::Separator,
                            derived, Action::Level, Action::Straighten));

    QMenu& measure = *bar.addMenu("&Measure");
    measure.addActions(listed(window, Action::Relate, Action::Ruler, Action::Protractor, Action::KeepDimension,
                              Action::Separator, Action::KnownLength, Action::KnownDiameter));
    addSubmenu(measure, "&Plane", Action::PlaneCorners, Action::PlaneSides, Action::PlanePoints);
    addSubmenu(measure, "Le&ns", Action::EstimateLens, Action::LoadLens, Action::ClearLens);
    measure.addActions(listed(window, Action::ShareScale, Action::ClearScale));

    bar.addMenu("&Inspect")
        ->addActions(listed(window, Action::AddCheck, Action::Reference, Action::Separator, Action::NewPlan,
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
    bar.addActions(listed(window, Action::Tune, Action::Detections, Action::Answers, Action::Measure, Action::Inspect,
                          Action::Separator, Action::Export));

    for (QAction* action : listed(window, Action::Undo, Action::Redo))
        buttonFor(bar, action).setToolButtonStyle(Qt::ToolButtonIconOnly);
    for (QAction* action :
         listed(window, Action::Tune, Action::Detections, Action::Answers, Action::Measure, Action::Inspect))
        buttonFor(bar, action).setToolButtonStyle(Qt::ToolButtonTextOnly);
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
    views.addActions(listed(window, Action::FullScreen));
    tools.addActions(listed(window, Action::Select, Action::Add, Action::Remove, Action::Teach, Action::Separator,
                            Action::Rectangle, Action::Ellipse, Action::Polygon, Action::Exclude, Action::Separator,
                            Action::KnownLength, Action::Relate));
    for (QAction* action : listed(window, Action::Mirror, Action::CameraSettings, Action::CameraLock))
        transport.addCameraControl(action);
    transport.addActions(listed(window, Action::Separator, Action::Track, Action::RunAll, Action::Record));
    for (QAction* action : listed(window, Action::CameraLock, Action::Track, Action::RunAll, Action::Record))
        buttonFor(transport, action).setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    findAction(window, Action::Track)->setIconText("Track");
}

} // namespace houghscope
