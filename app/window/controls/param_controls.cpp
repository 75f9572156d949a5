#include "app/window/controls/param_controls.h"

#include "app/io/preset.h"
#include "app/window/controls/file_dialogs.h"
#include "app/window/document.h"
#include "app/window/session/session.h"
#include "ui/canvas/canvas.h"
#include "ui/overlay/captions.h"
#include "ui/overlay/overlay_painter.h"
#include "ui/panels/notice.h"
#include "ui/panels/param_panel.h"
#include "ui/theme.h"
#include "ui/widgets.h"

#include <QMenu>
#include <QPainter>
#include <QPainterPath>
#include <QUndoStack>

namespace houghscope {
namespace {

constexpr auto presetFilter = "Presets (*.json)";

QString presetTitle(QString name)
{
    return capitalised(name.replace('-', ' '));
}

} // namespace

ParamControls::ParamControls(const Workspace& workspace, ParamPanel& panel)
    : m_workspace(workspace)
    , m_panel(panel)
{
    makeSwitches();
    makeHistoryActions();
    makePresetActions();

    Document* document = &workspace.document;
    connect(&panel, &ParamPanel::edited, document, &Document::setParam);
    connect(&panel, &ParamPanel::held, this, [document](const QString& /*key*/, bool down) { document->hold(down); });
    connect(document, &Document::changed, this, [this] {
        m_workspace.session.setEdits(m_workspace.document.params(), m_workspace.document.edits().corrections,
                                     m_workspace.document.edits().plan);
        m_workspace.notice.resolve(Notice::Topic::Edit);

        display();
    });
    connect(document, &Document::refused, this, [this](const QString& reason) {
        m_workspace.notice.warn(withLabels(reason), Notice::Topic::Edit);
        display();
    });
    connect(&workspace.session, &Session::analysed, this, &ParamControls::display);
    workspace.session.setEdits(document->params(), {}, document->edits().plan);
    display();
}

void ParamControls::makeSwitches()
{
    for (const Kind* kind : kinds()) {
        const QString name = toQt(kind->title);
        QAction* action = m_find.at(kind->index()) = makeAction(
            &m_workspace.window, {Action::Find, toQt(kind->plural)}, name,
            QKeySequence(kind->findKey.empty() ? name.left(1) : toQt(kind->findKey)), "Look for " + name.toLower());
        action->setCheckable(true);
        connect(action, &QAction::triggered, this, [this, kind, name](bool on) {
            // There is nothing to find until one has been shown.
            if (on && kind == &kindOf(Match()) && m_workspace.document.params().of<Match>().templates.empty()) {
                display();
                findAction(m_workspace.window, Action::Teach)->trigger();
                return;
            }
            m_workspace.document.apply(name, [&](Edits& edits) {
                edits.params.find.set(kind->index(), on);
                if (edits.params.find.none())
                    throw Error("At least one kind of shape stays on; switch another on first.");
            });
        });
    }
    m_track = makeAction(&m_workspace.window, Action::Track, "&Track shapes", Qt::Key_T,
                         "Track: steady shapes with lasting identities");
    m_track->setCheckable(true);
    connect(m_track, &QAction::triggered, this,
            [this](bool on) { m_workspace.document.setParam("track", on ? "on" : "off"); });
}

void ParamControls::makeHistoryActions()
{
    const QUndoStack* history = &m_workspace.document.history();
    QAction* undo = makeAction(&m_workspace.window, Action::Undo, "&Undo", QKeySequence::Undo);
    QAction* redo = makeAction(&m_workspace.window, Action::Redo, "&Redo", Qt::CTRL | Qt::SHIFT | Qt::Key_Z);
    redo->setShortcuts({redo->shortcut(), Qt::CTRL | Qt::Key_Y});
    const auto describe = [=] {
        undo->setEnabled(history->canUndo());
        redo->setEnabled(history->canRedo());
        undo->setText("&Undo " + history->undoText().toLower());
        redo->setText("&Redo " + history->redoText().toLower());
    };
    connect(undo, &QAction::triggered, history, &QUndoStack::undo);
    connect(redo, &QAction::triggered, history, &QUndoStack::redo);
    connect(history, &QUndoStack::indexChanged, this, describe);
    describe();
}

void ParamControls::makePresetActions()
{
    QWidget* window = &m_workspace.window;
    auto* menu = new QMenu("&Presets", window);
    menu->setObjectName(Action(Action::Presets).name());
    menu->setIcon(icon("presets"));
    const auto add = [&](const Action& name, const QString& text, const QKeySequence& keys, const auto& act) {
        QAction* action = makeAction(window, name, text, keys);
        menu->addAction(action);
        connect(action, &QAction::triggered, this, act);
    };

    add(Action::Defaults, "&Defaults", {},
        [this] { m_workspace.document.apply("Defaults", [](Edits& edits) { edits.params = {}; }); });
    menu->addSeparator();
    for (const QString& name : builtInPresets())
        add({Action::Preset, name}, presetTitle(name), {}, [this, name] { applyPreset(name, true); });
    menu->addSeparator();
    add(Action::LoadPreset, "&Load preset…", Qt::CTRL | Qt::Key_L, [this] {
        askToOpen(m_workspace, "Load preset", presetFilter, [this](const QString& path) { applyPreset(path, false); });
    });
    add(Action::SavePreset, "&Save preset…", Qt::CTRL | Qt::ALT | Qt::Key_S, [this] {
        askToSave(m_workspace, "Save preset", {presetFilter}, "-preset.json", [this](const QString& path) {
            saveAndReport(m_workspace, path, [&] { savePreset(path, m_workspace.document.params()); });
        });
    });
}

void ParamControls::applyPreset(const QString& pathOrName, bool keepsMeasures)
{
    m_workspace.document.apply("Preset", [&](Edits& edits) {
        const Params before = std::exchange(edits.params, loadPreset(pathOrName));
        // Regions, a calibration and tracking belong to the source, of which a built-in preset knows nothing.
        if (keepsMeasures) {
            edits.params.regions = before.regions;
            edits.params.scale = before.scale;
            edits.params.lens = before.lens;
            edits.params.track = before.track;
            edits.params.axes = before.axes;
            edits.params.wells = before.wells;
            edits.params.of<Match>().templates = before.of<Match>().templates;
            if (edits.params.classes == ClassParams())
                edits.params.classes = before.classes;
        }
    });
}

void ParamControls::display()
{
    const Params& params = m_workspace.document.params();
    const auto& analysis = m_workspace.session.analysis();
    m_panel.display(params, analysis ? analysis->result.resolved : params);
    for (const Kind* kind : kinds())
        m_find.at(kind->index())->setChecked(params.find[kind->index()]);
    m_track->setChecked(params.track);
}

} // namespace houghscope
