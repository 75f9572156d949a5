#include "app/io/own_outputs.h"

#include "app/io/files.h"

#include <QCryptographicHash>
#include <QDir>
#include <QStandardPaths>

#include <sys/xattr.h>

namespace houghscope {
namespace {

// An extended attribute moves with its folder, and goes with its file.
constexpr const char* digestAttribute = "user.houghscope.digest";
constexpr auto algorithm = QCryptographicHash::Blake2b_256;

/// Also of the kind and the name, so that results never replace a preset, nor a file that was renamed to keep it.
QByteArray digestOf(const QString& identity, OutputKind kind)
{
    QCryptographicHash hash(algorithm);
    hash.addData(static_cast<char>(kind) + QFileInfo(identity).fileName().toUtf8() + '/');
    QFile file(identity);
    return file.open(QIODevice::ReadOnly) && hash.addData(&file) ? hash.result().toHex() : QByteArray();
}

/// Where the digest goes if the file system has no extended attributes, as on memory cards and many network drives.
QString recordPath(const QString& identity)
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/houghscope/outputs/" +
           QCryptographicHash::hash(identity.toUtf8(), algorithm).toHex();
}

QByteArray rememberedDigest(const QString& identity)
{
    QByteArray digest(qsizetype{2} * QCryptographicHash::hashLength(algorithm), '\0');
    if (getxattr(QFile::encodeName(identity).constData(), digestAttribute, digest.data(), digest.size()) > 0)
        return digest;
    QFile record(recordPath(identity));
    return record.open(QIODevice::ReadOnly) ? record.readAll() : QByteArray();
}

} // namespace

void rememberOutput(const QString& path, OutputKind kind)
{
    if (!replacesContents(path))
        return;
    const QString identity = fileIdentity(path);
    const QByteArray digest = digestOf(identity, kind);
    if (setxattr(QFile::encodeName(identity).constData(), digestAttribute, digest.constData(), digest.size(), 0) == 0)
        return;
    QFile record(recordPath(identity));
    if (QFileInfo(record).dir().mkpath(".") && record.open(QIODevice::WriteOnly))
        record.write(digest);
}

bool holdsSomethingElse(const QString& path, OutputKind kind)
{
    if (!replacesContents(path))
        return false;
    const QString identity = fileIdentity(path);
    const QByteArray remembered = rememberedDigest(identity);
    return remembered.isEmpty() || remembered != digestOf(identity, kind);
}

QString partialPath(const QString& path)
{
    const QString suffix = QFileInfo(path).suffix();
    const QString ending = suffix.isEmpty() ? "" : '.' + suffix;
    const QString stem = path.chopped(ending.size()) + ".partial";
    QString name = stem + ending;
    for (int number = 2; QFileInfo::exists(fileIdentity(name)); ++number)
        name = stem + QString::number(number) + ending;
    return name;
}

} // namespace houghscope
