#pragma once

#include "app/window/document.h"
#include "app/window/work/recovery_file.h"
#include "app/window/workspace.h"

#include <QTimer>

namespace houghscope {

class ReplacedPictures;

/// Keeps the edits in a recovery file while they differ from what is saved, and offers those that an earlier window
/// left behind.
class UnsavedWork : public QObject {
public:
    /// With no folder it does nothing. `saved` is followed as it changes.
    UnsavedWork(const Workspace& workspace, const QString& folder, const Edits& saved,
                const ReplacedPictures& pictures);

    /// Asks, if any work was left behind, and then perhaps calls `restore` with its file.
    void offerOrphan(const std::function<void(const QString& path)>& restore);
    /// For work that has just been opened. True if it is the one that was offered, whose file becomes this window's.
    bool adopt(const QString& path);

    /// Brings the file up to date now.
    void update();
    /// The user has saved or given up the edits.
    void discard();

private:
    Workspace m_workspace;
    QString m_folder;
    const Edits& m_saved;
    const ReplacedPictures& m_pictures;
    Edits m_kept;
    QTimer m_delay;
    std::unique_ptr<RecoveryFile> m_file;
    std::unique_ptr<RecoveryFile> m_orphan;
};

} // namespace houghscope
