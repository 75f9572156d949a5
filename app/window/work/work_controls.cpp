#include "app/window/work/work_controls.h"

#include "app/io/extension.h"
#include "app/io/stop_signals.h"
#include "app/io/work_file.h"
#include "app/window/controls/file_dialogs.h"
#include "app/window/controls/source_controls.h"
#include "app/window/session/player.h"
#include "app/window/session/session.h"
#include "app/window/work/saved_edits.h"
#include "ui/overlay/to_qt.h"
#include "ui/panels/notice.h"
#include "ui/widgets.h"

#include <QAction>
#include <QEvent>
#include <QFileInfo>
#include <QMessageBox>
#include <QPushButton>
#include <QUndoStack>

namespace houghscope {
namespace {

constexpr const char* workFilter = "Saved work (*.houghscope)";

} // namespace

WorkControls::WorkControls(const Workspace& workspace, SourceControls& source)
    : m_workspace(workspace)
    , m_source(source)
    , m_saved(workspace.document.edits())
{
    QWidget* window = &workspace.window;
    QAction* save = makeAction(window, "save-work", "&Save work", QKeySequence::Save);
    QAction* saveAs = makeAction(window, "save-work-as", "Save work &as…");
    connect(save, &QAction::triggered, this, [this] { this->save([] {}); });
    connect(saveAs, &QAction::triggered, this, [this] { this->saveAs([] {}); });
    source.setWorkOpener([this](const QString& path) { askToKeep([this, path] { open(path); }); });
    window->installEventFilter(this);

    connect(&workspace.document, &Document::changed, this, &WorkControls::showTitle);
    connect(&workspace.session, &Session::sourceFailed, this, [this] { m_whenSourceOpens = {}; });
    connect(&workspace.session, &Session::sourceChanged, this, [this] {
        if (const Next adopting = std::exchange(m_whenSourceOpens, {}))
            adopting();
        else if (m_workspace.session.source().name != m_sourceName)
            m_path.clear();
        showTitle();
    });
}

bool WorkControls::eventFilter(QObject* /*watched*/, QEvent* event)
{
    // Nobody is there to answer after Ctrl-C.
    if (event->type() != QEvent::Close || std::exchange(m_mayClose, false) || stopRequested() || !hasUnsavedEdits())
        return false;
    event->ignore();
    askToKeep([this] {
        m_mayClose = true;
        m_workspace.window.close();
    });
    return true;
}

bool WorkControls::hasUnsavedEdits() const
{
    // The window itself remembers the parameters.
    Edits edits = m_workspace.document.edits();
    if (m_path.isEmpty())
        edits.params = m_saved.params;
    return edits != m_saved || (m_hasMoved && !m_path.isEmpty());
}

void WorkControls::askToKeep(const Next& next)
{
    if (!hasUnsavedEdits()) {
        next();
        return;
    }
    QMessageBox* box =
        makeBox("Unsaved work", m_path.isEmpty() ? "Save your corrections, marks and measurements?"
                                                 : "Save the changes to " + QFileInfo(m_path).fileName() + "?");
    box->addButton("&Discard", QMessageBox::DestructiveRole);
    box->setDefaultButton(box->addButton("&Save", QMessageBox::AcceptRole));
    const auto obey = [this, next](QMessageBox::ButtonRole role) {
        if (role == QMessageBox::AcceptRole)
            save(next);
        else if (role == QMessageBox::DestructiveRole)
            next();
    };
    // A window cannot close until its dialog has gone.
    connect(box, &QMessageBox::buttonClicked, this, [this, box, obey](QAbstractButton* button) {
        m_workspace.session.onGuiThread([obey, role = box->buttonRole(button)] { obey(role); });
    });
    box->open();
}

void WorkControls::save(const Next& next)
{
    if (m_path.isEmpty())
        saveAs(next);
    else
        saveTo(m_path, next);
}

void WorkControls::saveAs(const Next& next)
{
    askToSave(m_workspace, "Save work", {workFilter}, QString(".") + workExtension, [this, next](const QString& path) {
        if (checkExtension(m_workspace, path, {workExtension}))
            m_workspace.session.onGuiThread([this, path, next] { saveTo(path, next); });
    });
}

void WorkControls::saveTo(const QString& path, const Next& next)
{
    const Session& session = m_workspace.session;
    bool isSaved = false;
    saveAndReport(m_workspace, path, [&] {
        if (!session.analysis())
            throw OutputError(path.toStdString(), "there is no picture yet");
        saveWork(path, workOf(m_workspace.document.edits(), session.source(), session.analysis()->result.frame));
        isSaved = true;
    });
    if (!isSaved)
        return;
    if (session.source().kind == SourceKind::Camera)
        m_workspace.notice.tell("Saved " + path + ", without the camera's pictures or the marks on them.");
    m_path = path;
    m_hasMoved = false;
    m_sourceName = session.source().name;
    m_saved = m_workspace.document.edits();
    m_source.setRecentFiles(QStringList{path} + m_source.recentFiles());
    showTitle();
    next();
}

void WorkControls::open(const QString& path, const QString& movedTo)
{
    // On the player's thread. If it throws, the window stays as it was.
    const auto opener = [this, &session = m_workspace.session, path, movedTo](const PixelAllocator& allocator) {
        const Work work = loadWork(path, movedTo);
        if (hasSourceFile(work) && !QFileInfo::exists(toQt(work.source))) {
            session.onGuiThread([this, path, work] { offerToLocate(path, work); });
            throw InputError(path.toStdString(), "its source has been moved, renamed or deleted: " + work.source);
        }
        std::unique_ptr<Source> source = openSourceOf(work, allocator);
        session.onGuiThread([this, path, work, edits = editsOf(work), hasMoved = !movedTo.isEmpty()] {
            m_whenSourceOpens = [this, path, work, edits, hasMoved] { adopt(path, work, edits, hasMoved); };
        });
        return source ? std::move(source) : openScene(allocator);
    };
    m_workspace.session.open(opener);
}

void WorkControls::offerToLocate(const QString& path, const Work& work)
{
    const QFileInfo source(toQt(work.source));
    QMessageBox* box =
        makeBox("The source has moved", "This work was done on " + source.fileName() + ", which is no longer in " +
                                            source.path() + ".\n\nShow where it is now to go on with it.");
    const PathChosen reopen = [this, path](const QString& movedTo) { open(path, movedTo); };
    QPushButton* file = box->addButton("&Locate file…", QMessageBox::AcceptRole);
    box->setDefaultButton(file);
    connect(
        file, &QPushButton::clicked, this,
        [this, reopen, name = source.fileName()] {
            askToOpen(m_workspace, "Locate " + name, "Pictures and videos (*." + inputExtensions().join(" *.") + ")",
                      reopen);
        },
        Qt::QueuedConnection);
    if (!hasExtension(source.fileName(), inputExtensions())) {
        QPushButton* folder = box->addButton("Locate &folder…", QMessageBox::AcceptRole);
        box->setDefaultButton(folder);
        connect(
            folder, &QPushButton::clicked, this, [this, reopen] { askForFolder(m_workspace, reopen); },
            Qt::QueuedConnection);
    }
    box->open();
}

void WorkControls::adopt(const QString& path, const Work& work, const Edits& edits, bool hasMoved)
{
    Document& document = m_workspace.document;
    document.apply("Open work", [&](Edits& now) { now = edits; });
    document.history().clear();
    m_saved = document.edits();
    m_hasMoved = hasMoved;
    m_path = QFileInfo(path).absoluteFilePath();
    m_sourceName = m_workspace.session.source().name;
    m_source.setRecentFiles(QStringList{m_path} + m_source.recentFiles());
    m_workspace.session.player().setPlaying(false);
    if (m_workspace.session.source().kind != SourceKind::Picture)
        m_workspace.session.player().seek(work.frame);

    m_workspace.notice.withdrawOffer();
    if (const std::size_t lost = work.marks.size() - edits.marks.all.size(); lost > 0)
        m_workspace.notice.warn(QString("%1 of the marks are left out, since their pictures cannot be read.").arg(lost),
                                Notice::Topic::Source);
    else if (work.source.empty())
        m_workspace.notice.tell("This work was done on a camera. Choose Use camera to go on with it.");
}

void WorkControls::showTitle()
{
    if (!m_path.isEmpty())
        m_workspace.window.setWindowTitle(QFileInfo(m_path).fileName() + (hasUnsavedEdits() ? " (changed)" : ""));
}

QMessageBox* WorkControls::makeBox(const QString& title, const QString& text) const
{
    auto* box = new QMessageBox(QMessageBox::NoIcon, title, {}, QMessageBox::Cancel, &m_workspace.window);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    box->setText(text);
    return box;
}

} // namespace houghscope
