#include "app/window/work/replaced_pictures.h"

#include "app/io/work_file.h"
#include "app/window/document.h"
#include "app/window/session/session.h"
#include "app/window/work/saved_edits.h"
#include "ui/overlay/to_qt.h"
#include "ui/panels/notice.h"

#include <QFileInfo>
#include <QUndoStack>

namespace houghscope {

ReplacedPictures::ReplacedPictures(const Workspace& workspace)
    : m_workspace(workspace)
{
    connect(&workspace.session, &Session::sourceChanged, this, [this] { m_shown.clear(); });
    connect(&workspace.session, &Session::analysed, this, [this] {
        const std::string& source = m_workspace.session.analysis()->result.frame.source;
        if (std::exchange(m_shown, source) != source)
            check({source});
    });
    // The offer undoes the last step.
    connect(&workspace.document, &Document::changed, this, [this] {
        if (std::exchange(m_isOffering, false))
            m_workspace.notice.resolve(Notice::Topic::Work);
    });
}

bool ReplacedPictures::adopt(const Fingerprints& saved)
{
    m_known = saved;
    m_shown.clear();
    std::vector<std::string> sources(saved.size());
    std::ranges::transform(saved, sources.begin(), &Fingerprints::value_type::first);
    return check(sources);
}

bool ReplacedPictures::check(const std::vector<std::string>& sources)
{
    Document& document = m_workspace.document;
    Edits kept = document.edits();
    QStringList names;
    for (const std::string& source : sources) {
        const std::string now = fingerprintOf(toQt(source));
        if (now.empty())
            continue;
        const std::string before = std::exchange(m_known[source], now);
        if (!before.empty() && before != now && eraseEditsOn(kept, source))
            names << QFileInfo(toQt(source)).fileName();
    }
    if (names.isEmpty())
        return false;
    document.apply("Leaving out", [&](Edits& edits) { edits = kept; });
    const QString which =
        names.size() == 1 ? names.front() : names.front() + QString(", like %1 more,").arg(names.size() - 1);
    m_workspace.notice.offer(
        which + " has been replaced or edited, so the corrections, marks and measurements made on it are left out.",
        "Use them anyway", [&document] { document.history().undo(); }, Notice::Topic::Work);
    m_isOffering = true;
    return true;
}

} // namespace houghscope
