#include "app/window/work/work_controls.h"

#include "app/io/extension.h"
#include "app/io/stop_signals.h"
#include "app/io/work_file.h"
#include "app/window/controls/file_dialogs.h"
#include "app/window/controls/question.h"
#include "app/window/controls/source_controls.h"
#include "app/window/frame_image.h"
#include "app/window/session/player.h"
#include "app/window/session/session.h"
#include "app/window/work/saved_edits.h"
#include "ui/overlay/to_qt.h"
#include "ui/panels/notice.h"
#include "ui/widgets.h"

#include <QAction>
#include <QEvent>
#include <QFileInfo>
#include <QUndoStack>

namespace houghscope {
namespace {

constexpr const char* workFilter = "Saved work (*.houghscope)";

} // namespace

WorkControls::WorkControls(const Workspace& workspace, SourceControls& source, const QString& recoveryFolder)
    : m_workspace(workspace)
    , m_source(source)
    , m_saved(workspace.document.edits())
    , m_unsaved(workspace, recoveryFolder, m_saved, m_pictures)
{
    QWidget* window = &workspace.window;
    QAction* save = makeAction(window, Action::SaveWork, "&Save work", QKeySequence::Save);
    QAction* saveAs = makeAction(window, Action::SaveWorkAs, "Save work &as…");
    connect(save, &QAction::triggered, this, [this] { this->save([] {}); });
    connect(saveAs, &QAction::triggered, this, [this] { this->saveAs([] {}); });
    const auto openWork = [this](const QString& path) { askToKeep([this, path] { open(path); }); };
    source.setWorkOpener(openWork);
    workspace.session.onGuiThread([this, openWork] { m_unsaved.offerOrphan(openWork); });
    window->installEventFilter(this);

    connect(&workspace.document, &Document::changed, this, &WorkControls::showTitle);
    connect(&workspace.session, &Session::sourceFailed, this, [this] { m_whenSourceOpens = {}; });
    connect(&workspace.session, &Session::sourceChanged, this, [this] {
        const std::optional<Frame> pasted = std::exchange(m_pasted, std::nullopt);
        if (const Next adopting = std::exchange(m_whenSourceOpens, {})) {
            adopting();
        } else if (m_workspace.session.source().name != m_sourceName) {
            if (pasted)
                offerToGoBack(*pasted);
            m_path.clear();
        }
        showTitle();
    });
    connect(&workspace.session, &Session::analysed, this, [this] {
        const SourceInfo& shown = m_workspace.session.source();
        const Frame& frame = m_workspace.session.analysis()->result.frame;
        if (shown.kind == SourceKind::Picture && toQt(frame.source) == shown.name && !QFileInfo::exists(shown.name))
            m_pasted = frame;
    });
}

bool WorkControls::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() != QEvent::Close)
        return false;
    if (std::exchange(m_mayClose, false) || !hasUnsavedEdits()) {
        m_unsaved.discard();
        return false;
    }
    m_unsaved.update();
    // Nobody is there to answer after Ctrl-C or a log-out.
    if (stopRequested())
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
    ask(m_workspace, "Unsaved work",
        m_path.isEmpty() ? "Save your corrections, marks and measurements?"
                         : "Save the changes to " + QFileInfo(m_path).fileName() + "?",
        {{"&Save", QMessageBox::AcceptRole, [this, next] { save(next); }},
         {"&Discard", QMessageBox::DestructiveRole, next},
         cancelAnswer()});
}

void WorkControls::offerToGoBack(const Frame& pasted)
{
    Edits rest = m_workspace.document.edits();
    if (!hasUnsavedEdits() || !eraseEditsOn(rest, pasted.source))
        return;
    const auto goBack = [this, pasted] {
        m_workspace.session.open([pasted](const PixelAllocator& allocator) {
            return openImage(imageOf(pasted), toQt(pasted.source), allocator);
        });
    };
    ask(m_workspace, "Unsaved work", "The pasted picture is in no file, and your work on it is not saved.",
        {{"&Go back to it", QMessageBox::AcceptRole, goBack}, {"&Leave it", QMessageBox::RejectRole}});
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
        saveWork(path, workOf(m_workspace.document.edits(), session.source(), session.analysis()->result.frame,
                              m_pictures.fingerprints()));
        isSaved = true;
    });
    if (!isSaved)
        return;
    if (session.source().kind == SourceKind::Camera)
        m_workspace.notice.tell("Saved " + path + ". Of the camera's pictures, it holds those with marks.");
    m_path = path;
    m_hasMoved = false;
    m_sourceName = session.source().name;
    m_saved = m_workspace.document.edits();
    m_unsaved.discard();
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
    const PathChosen reopen = [this, path](const QString& movedTo) { open(path, movedTo); };
    const auto locateFile = [this, reopen, name = source.fileName()] {
        askToOpen(m_workspace, "Locate " + name, "Pictures and videos (*." + inputExtensions().join(" *.") + ")",
                  reopen);
    };
    std::vector<Answer> answers{{"&Locate file…", QMessageBox::AcceptRole, locateFile}, cancelAnswer()};
    if (!hasExtension(source.fileName(), inputExtensions()))
        answers.insert(answers.begin(), {"Locate &folder…", QMessageBox::AcceptRole,
                                         [this, reopen] { askForFolder(m_workspace, reopen); }});
    ask(m_workspace, "The source has moved",
        "This work was done on " + source.fileName() + ", which is no longer in " + source.path() +
            ".\n\nShow where it is now to go on with it.",
        answers);
}

void WorkControls::adopt(const QString& path, const Work& work, const Edits& edits, bool hasMoved)
{
    Document& document = m_workspace.document;
    document.apply("Open work", [&](Edits& now) { now = edits; });
    document.history().clear();
    const bool isRestored = m_unsaved.adopt(path);
    m_saved = isRestored ? Edits() : document.edits();
    m_hasMoved = hasMoved;
    m_path = isRestored ? QString() : QFileInfo(path).absoluteFilePath();
    m_sourceName = m_workspace.session.source().name;
    if (!isRestored)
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
    // Saving must not write over all that was left out.
    if (m_pictures.adopt(work.fingerprints)) {
        m_path.clear();
        m_saved = document.edits();
    }
}

void WorkControls::showTitle()
{
    if (!m_path.isEmpty())
        m_workspace.window.setWindowTitle(QFileInfo(m_path).fileName() + (hasUnsavedEdits() ? " (changed)" : ""));
}

} // namespace houghscope
