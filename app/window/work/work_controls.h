#pragma once

#include "app/window/document.h"
#include "app/window/work/replaced_pictures.h"
#include "app/window/work/unsaved_work.h"

namespace houghscope {

class SourceControls;

/// Saves and reopens the work, and asks before it is discarded.
class WorkControls : public QObject {
public:
    /// Unsaved work is kept in `recoveryFolder`, unless that is empty.
    WorkControls(const Workspace& workspace, SourceControls& source, const QString& recoveryFolder);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    using Next = std::function<void()>;

    bool hasUnsavedEdits() const;
    /// `next` follows if there is nothing to lose, or once the user has saved or discarded it.
    void askToKeep(const Next& next);
    /// `next` follows only if the work was saved.
    void save(const Next& next);
    void saveAs(const Next& next);
    void saveTo(const QString& path, const Next& next);

    void open(const QString& path, const QString& movedTo = {});
    void offerToLocate(const QString& path, const Work& work);
    void adopt(const QString& path, const Work& work, const Edits& edits, bool hasMoved);
    void showTitle();
    void offerToGoBack(const Frame& pasted);

    Workspace m_workspace;
    SourceControls& m_source;
    QString m_path; ///< Empty while the work has no file, or once another source is open.
    QString m_sourceName;
    Edits m_saved;
    ReplacedPictures m_pictures{m_workspace};
    UnsavedWork m_unsaved;
    std::optional<Frame> m_pasted; ///< What is shown, if it is a picture in no file.
    Next m_whenSourceOpens;
    bool m_hasMoved = false; ///< The file does not yet say where its source is now.
    bool m_mayClose = false;
};

} // namespace houghscope
