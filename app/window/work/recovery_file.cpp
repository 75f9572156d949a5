#include "app/window/work/recovery_file.h"

#include "app/io/work_file.h"

#include <QDir>
#include <QUuid>

namespace houghscope {

RecoveryFile::RecoveryFile(const QString& folder)
    : RecoveryFile(folder, "unsaved-" + QUuid::createUuid().toString().mid(1).section('-', 0, 0) + "." + workExtension)
{
}

RecoveryFile::RecoveryFile(const QString& folder, const QString& name)
    : m_path(QDir(folder).absoluteFilePath(name))
    , m_lock(m_path + ".lock")
{
    m_lock.setStaleLockTime(0); // It is stale only once its process has ended.
    m_writer.setMaxThreadCount(1);
}

void RecoveryFile::write(std::function<void(const QString& path)> write)
{
    if (!m_lock.isLocked() && QDir().mkpath(QFileInfo(m_path).path()))
        m_lock.tryLock();
    m_writer.start([write = std::move(write), path = m_path] { write(path); });
}

void RecoveryFile::remove()
{
    m_writer.start([path = m_path] { QFile::remove(path); });
}

std::unique_ptr<RecoveryFile> RecoveryFile::claimOrphan(const QString& folder)
{
    for (const QString& name :
         QDir(folder).entryList({QString("unsaved-*.") + workExtension}, QDir::Files, QDir::Time)) {
        std::unique_ptr<RecoveryFile> file(new RecoveryFile(folder, name));
        if (file->m_lock.tryLock())
            return file;
    }
    return nullptr;
}

} // namespace houghscope
