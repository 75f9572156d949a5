#include "app/window/work/unsaved_work.h"

#include "app/io/work_file.h"
#include "app/window/controls/question.h"
#include "app/window/session/session.h"
#include "app/window/work/replaced_pictures.h"
#include "app/window/work/saved_edits.h"
#include "ui/overlay/to_qt.h"
#include "ui/panels/notice.h"

#include <QDateTime>
#include <QFileInfo>
#include <QLocale>

namespace houghscope {
namespace {

using namespace std::chrono_literals;

QString subjectOf(const QString& path)
{
    try {
        const Work work = loadWork(path);
        if (!work.picture.empty())
            return "a pasted picture";
        return work.source.empty() ? "a camera" : QFileInfo(toQt(work.source)).fileName();
    } catch (const InputError&) {
        return "a picture"; // Restoring it will say what is wrong.
    }
}

} // namespace

UnsavedWork::UnsavedWork(const Workspace& workspace, const QString& folder, const Edits& saved,
                         const ReplacedPictures& pictures)
    : m_workspace(workspace)
    , m_folder(folder)
    , m_saved(saved)
    , m_pictures(pictures)
    , m_kept(saved)
    , m_file(folder.isEmpty() ? nullptr : std::make_unique<RecoveryFile>(folder))
{
    // A slider's drag is written a few times a second, not at every move.
    m_delay.setInterval(250ms);
    m_delay.callOnTimeout(this, &UnsavedWork::update);
    connect(&workspace.document, &Document::changed, this, [this] {
        if (!m_delay.isActive())
            m_delay.start();
    });
}

void UnsavedWork::offerOrphan(const std::function<void(const QString&)>& restore)
{
    m_orphan = m_file ? RecoveryFile::claimOrphan(m_folder) : nullptr;
    if (!m_orphan)
        return;
    const auto discardOrphan = [this, restore] {
        QFile::remove(m_orphan->path());
        offerOrphan(restore);
    };
    ask(m_workspace, "Unsaved work",
        "Your work on " + subjectOf(m_orphan->path()) +
            " was not saved when Houghscope ended. Its last change was on " +
            QLocale().toString(QFileInfo(m_orphan->path()).lastModified(), "d MMMM 'at' HH:mm") + ".",
        {{"&Restore", QMessageBox::AcceptRole, [restore, path = m_orphan->path()] { restore(path); }},
         {"&Discard", QMessageBox::DestructiveRole, discardOrphan},
         {"&Next time", QMessageBox::RejectRole, [this] { m_orphan.reset(); }}});
}

bool UnsavedWork::adopt(const QString& path)
{
    discard();
    if (!m_orphan || m_orphan->path() != path)
        return false;
    m_file = std::move(m_orphan);
    return true;
}

void UnsavedWork::update()
{
    Session& session = m_workspace.session;
    const Edits& edits = m_workspace.document.edits();
    if (!session.analysis())
        return;
    m_delay.stop();
    if (edits == m_saved) {
        discard();
        return;
    }
    if (!m_file || std::exchange(m_kept, edits) == edits)
        return;
    SourceInfo source = session.source();
    source.settings.reset();
    m_file->write([edits, source, shown = session.analysis()->result.frame, fingerprints = m_pictures.fingerprints(),
                   &session, &notice = m_workspace.notice](const QString& path) {
        try {
            saveWork(path, workOf(edits, source, shown, fingerprints));
        } catch (const std::exception& error) {
            session.onGuiThread([&notice, cause = Failure::of(error).message] {
                notice.warn("Unsaved work would not survive a crash: " + cause, Notice::Topic::Output);
            });
        }
    });
}

void UnsavedWork::discard()
{
    m_delay.stop();
    m_kept = m_workspace.document.edits();
    if (m_file)
        m_file->remove();
}

} // namespace houghscope
