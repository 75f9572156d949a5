#pragma once

#include <QLockFile>
#include <QThreadPool>

#include <functional>
#include <memory>

namespace houghscope {

/// Where one window keeps its unsaved work, in case it ends without asking. It is locked while the window lives, so
/// any that is not has been left behind.
class RecoveryFile {
public:
    explicit RecoveryFile(const QString& folder);

    const QString& path() const { return m_path; }

    /// These follow each other on another thread, and the destructor waits for them. `write` must not throw.
    void write(std::function<void(const QString& path)> write);
    void remove();

    /// The newest that was left behind in the folder, now locked; null if there is none.
    static std::unique_ptr<RecoveryFile> claimOrphan(const QString& folder);

private:
    RecoveryFile(const QString& folder, const QString& name);

    QString m_path;
    QLockFile m_lock;
    QThreadPool m_writer;
};

} // namespace houghscope
