#include "app/io/files.h"

#include "app/io/address.h"
#include "app/io/own_outputs.h"

#include <QDir>
#include <QSaveFile>

namespace houghscope {
namespace {

/// Qt takes a leading colon to mean one of its resources.
QString localPath(const QString& path)
{
    return path.startsWith(':') ? "./" + path : path;
}

bool isStandardOutput(const QString& path)
{
    return path == "-" || path == "/dev/stdout";
}

} // namespace

std::unique_ptr<QFile> openLocalFile(const QString& path)
{
    const QFileInfo info(localPath(path));
    if (!info.exists() && isAddress(path))
        throw InputError(withoutPassword(path).toStdString(),
                         "there is no such file; the address of a camera goes after --camera");
    if (!info.exists() && path.contains(QChar::ReplacementCharacter))
        throw InputError(path.toStdString(), "the name is not in UTF-8; rename the file");
    if (!info.exists())
        throw InputError(path.toStdString(), "there is no such file; check the name and the folder");
    if (!info.isFile())
        throw InputError(path.toStdString(),
                         "this is a folder, a pipe or a device, not a file; a pipe is read as the input -");
    auto file = std::make_unique<QFile>(info.filePath());
    if (!file->open(QIODevice::ReadOnly))
        throw InputError(path.toStdString(), "cannot be read: " + file->errorString().toStdString());
    return file;
}

OutputFile::OutputFile(const QString& path)
    : m_path(path)
{
    const QFileInfo info(localPath(path));
    const QIODevice::OpenMode mode = QIODevice::WriteOnly | QIODevice::Unbuffered;
    bool opened = false;
    if (isStandardOutput(path)) {
        auto file = std::make_unique<QFile>();
        opened = file->open(1, mode);
        m_file = std::move(file);
    } else {
        if (!info.dir().exists())
            throw OutputError(path.toStdString(), "its folder does not exist; create it first");
        if (info.exists() && !info.isFile())
            m_file = std::make_unique<QFile>(info.filePath());
        else
            m_file = std::make_unique<QSaveFile>(info.filePath());
        // Unbuffered, because QSaveFile misses a failure to write out its buffer.
        opened = m_file->open(mode);
    }
    if (!opened)
        fail();
}

OutputFile::OutputFile(OutputFile&&) noexcept = default;
OutputFile& OutputFile::operator=(OutputFile&&) noexcept = default;
OutputFile::~OutputFile() = default;

void OutputFile::write(QByteArrayView bytes)
{
    // A write that fills the disk is merely short; the next one gives the reason.
    while (!bytes.isEmpty()) {
        const qint64 written = m_file->write(bytes.data(), bytes.size());
        if (written <= 0)
            fail();
        bytes = bytes.sliced(written);
    }
}

void OutputFile::commit()
{
    auto* replacement = qobject_cast<QSaveFile*>(m_file.get());
    if (m_file->error() != QFileDevice::NoError || (replacement && !replacement->commit()))
        fail();
}

QString OutputFile::commitPartial()
{
    if (!replacesContents(m_path)) {
        commit();
        return m_path;
    }
    // A QSaveFile can be neither renamed nor read, except through its handle.
    QFile written;
    if (m_file->error() != QFileDevice::NoError || !written.open(m_file->handle(), QIODevice::ReadOnly) ||
        !written.seek(0))
        fail();
    OutputFile copy(partialPath(m_path));
    for (QByteArray block; !(block = written.read(1 << 20)).isEmpty();)
        copy.write(block);
    copy.commit();
    return copy.m_path;
}

void OutputFile::fail() const
{
    throw OutputError(isStandardOutput(m_path) ? "standard output" : m_path.toStdString(),
                      "cannot be written: " + m_file->errorString().toStdString());
}

void saveFile(const QString& path, QByteArrayView bytes)
{
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

bool replacesContents(const QString& path)
{
    const QFileInfo info(localPath(path));
    return !isStandardOutput(path) && info.isFile() && info.size() > 0;
}

QString fileIdentity(const QString& path)
{
    const QFileInfo info(localPath(path));
    return info.exists() ? info.canonicalFilePath() : QDir::cleanPath(info.absoluteFilePath());
}

} // namespace houghscope
