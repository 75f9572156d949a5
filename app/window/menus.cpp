#include "app/window/menus.h"

#include "core/tuning/kind_tuning.h"
#include "ui/overlay/to_qt.h"
#include "ui/panels/transport_bar.h"
#include "ui/panels/view_bar.h"
#include "ui/theme.h"

#include <QMainWindow>
#include <QMenuBar>
#include <QMessageBox>
#include <QToolButton>

namespace houghscope {
namespace {

QAction* named(const QMainWindow& window, const QString& name)
{
    const auto* menu = window.findChild<QMenu*>(name);
    return menu ? menu->menuAction() : window.findChild<QAction*>(name);
}

/// `{kinds}` in a name stands for each kind of shape, and `{drawn}` for each that can be drawn.
QStringList expanded(const QString& names)
{
    QStringList all;
    for (const QString& name : names.split(' ')) {
        if (name.endsWith("{kinds}")) {
            for (const Kind* kind : kinds())
                all << QString(name).replace("{kinds}", toQt(kind->plural));
        } else if (name.endsWith("{drawn}")) {
            for (const Kind* kind : drawnKinds())
                all << QString(name).replace("{drawn}", toQt(kind->tuning().drawing().name));
        } else {
            all << name;
        }
    }
    return all;
}

/// `names` are separated by spaces, and `|` is a separator.
QList<QAction*> listed(QMainWindow& window, const QString& names)
{
    QList<QAction*> actions;
    for (const QString& name : expanded(names)) {
        actions.append(name == "|" ? new QAction(&window) : named(window, name));
        actions.back()->setSeparator(name == "|");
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
    menu.addActions(listed(window, "tour sketch-pad |"));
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
    file.addActions(listed(window, "open open-folder recent scene sketch-pad | save-work save-work-as | use-camera "
                                   "cameras network-camera | presets export |"));
    file.addAction("&Quit", Qt::CTRL | Qt::Key_Q, &window, &QWidget::close);

    bar.addMenu("&Edit")->addActions(
        listed(window, "undo redo | copy-rows paste | select select-all | add remove remove-selected restore-removed"));
    bar.addMenu("&Detect")->addActions(listed(window, "find-{kinds} | steady track | devices"));

    QMenu& view = *bar.addMenu("&View");
    view.addMenu("&Stage")->addActions(views.stageActions());
    view.addMenu("Vo&tes")->addActions(
        listed(window, "pin-voters unpin-last unpin-all | whole-curves replay-votes sweep-radius"));
    view.addActions(views.layoutActions());
    view.addActions(
        listed(window, "| zoom-in zoom-out fit actual-size | overlays numbers sizes supported trails near-misses pin | "
                       "parameters tune detections measure inspect timing camera-settings | full-screen"));

    bar.addMenu("&Tune")->addActions(
        listed(window, "ask-{drawn} apply-answer | more-like-this | want want-{drawn} want-all | shun "
                       "shun-{drawn} | marks-complete load-labels save-labels clear-marks | start-tuning "
                       "cancel-search"));
    bar.addMenu("&Measure")
        ->addActions(listed(window, "rectangle ellipse polygon exclude clear-regions | known-length known-diameter "
                                    "plane-corners plane-sides plane-points share-scale clear-scale | estimate-lens "
                                    "load-lens clear-lens | rectified"));
    bar.addMenu("&Inspect")
        ->addActions(
            listed(window, "relate ruler protractor | keep-dimension add-check | new-plan open-plan save-plan"));
    bar.addMenu("&Play")->addActions(transport.commands() +
                                     listed(window, "| run-all cancel-run | mirror camera-lock record"));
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
    bar.addActions(listed(window, "open use-camera | find-{kinds} | presets undo redo"));
    addSpring(bar);
    bar.addActions(listed(window, "tune detections measure inspect | export full-screen"));

    for (QAction* action : listed(window, "undo redo full-screen"))
        buttonFor(bar, action).setToolButtonStyle(Qt::ToolButtonIconOnly);
    for (QAction* action : listed(window, "presets export")) {
        action->setIconVisibleInMenu(false);
        QToolButton* button = &buttonFor(bar, action);
        button->setPopupMode(QToolButton::InstantPopup);
        // The button never hears that the mouse has left it for its menu, and would stay lit.
        QObject::connect(action->menu(), &QMenu::aboutToHide, button,
                         [button] { button->setAttribute(Qt::WA_UnderMouse, false); });
    }
    named(window, "use-camera")->setIconText("Camera");
    QToolButton& camera = buttonFor(bar, named(window, "use-camera"));
    camera.setMenu(window.findChild<QMenu*>("cameras"));
    camera.setPopupMode(QToolButton::MenuButtonPopup);
}

} // namespace

void placeActions(QMainWindow& window, QToolBar& tools, ViewBar& views, TransportBar& transport)
{
    fillMenuBar(window, views, transport);
    addMainBar(window);
    tools.addActions(listed(window,
                            "select add remove | rectangle ellipse polygon exclude | known-length known-diameter "
                            "plane-corners | relate ruler protractor"));
    for (QAction* action : listed(window, "mirror camera-settings camera-lock"))
        transport.addCameraControl(action);
    transport.addActions(listed(window, "| track run-all record"));
    for (QAction* action : listed(window, "camera-lock track run-all record"))
        buttonFor(transport, action).setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    named(window, "track")->setIconText("Track");
}

} // namespace houghscope
