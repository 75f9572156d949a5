#include "app/io/work_file.h"

#include "app/io/files.h"
#include "core/text.h"

#include <QCryptographicHash>
#include <QDir>

namespace houghscope {
namespace {

constexpr int maxMegabytes = 64;

void renameSources(Work& work, const std::function<QString(const QString&)>& renamed)
{
    const auto newName = [&](const std::string& name) {
        return name.empty() ? name : renamed(QString::fromStdString(name)).toStdString();
    };
    const auto rename = [&](auto& holder) { holder.source = newName(holder.source); };
    std::ranges::for_each(work.corrections.removals, rename);
    std::ranges::for_each(work.corrections.additions, rename);
    std::ranges::for_each(work.corrections.reclassifications, rename);
    std::ranges::for_each(work.marks, rename);
    std::ranges::for_each(work.dimensions, rename);
    std::ranges::for_each(work.stills, rename);
    for (const auto& [source, fingerprint] : std::exchange(work.fingerprints, {}))
        work.fingerprints[newName(source)] = fingerprint;
    work.params.scale.markedOn = newName(work.params.scale.markedOn);
    rename(work);
}

QString wholePath(const QDir& folder, const QString& name)
{
    return QDir::cleanPath(folder.absoluteFilePath(name));
}

bool isWithin(const QString& path, const QString& source)
{
    return path == source || path.startsWith(source + '/');
}

} // namespace

std::string fingerprintOf(const QString& path)
{
    constexpr qint64 blocks = 256;
    constexpr qint64 blockBytes = 4096;
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly))
        return {};
    QCryptographicHash hash(QCryptographicHash::Sha1);
    const qint64 stride = std::max(blockBytes, file.size() / blocks);
    for (qint64 start = 0; start < file.size() && file.seek(start); start += stride)
        hash.addData(file.read(blockBytes));
    return std::to_string(file.size()) + ":" + hash.result().toHex().toStdString();
}

bool hasSourceFile(const Work& work)
{
    return !work.source.empty() && work.picture.empty() && !work.isScene;
}

void saveWork(const QString& path, Work work)
{
    const QDir folder = QFileInfo(path).absoluteDir();
    const QString source = wholePath({}, QString::fromStdString(work.source));
    const bool isFile = hasSourceFile(work);
    work.savedAt = isFile ? source.toStdString() : "";
    // A camera or a pasted picture has a name that is no path.
    renameSources(work, [&](const QString& name) {
        const QString whole = wholePath({}, name);
        return QFileInfo::exists(name) || (isFile && isWithin(whole, source)) ? folder.relativeFilePath(whole) : name;
    });
    const std::string text = formatWork(work);
    if (text.size() > maxMegabytes * std::size_t{1'000'000})
        throw OutputError(path.toStdString(), "it would be over the limit of " + std::to_string(maxMegabytes) + " MB");
    try {
        parseWork(text);
    } catch (const ParamError& error) {
        throw OutputError(path.toStdString(),
                          std::string("not saved, since it could not be opened again: ") + error.what());
    }
    saveFile(path, text);
}

Work loadWork(const QString& path, const QString& movedTo)
{
    const QDir folder = QFileInfo(path).absoluteDir();
    Work work;
    try {
        work = parseWork(readSmallFile(path.toStdString(), maxMegabytes), folder.path().toStdString());
    } catch (const ParamError& error) {
        throw InputError(path.toStdString(), error.what());
    }

    const QString source = QString::fromStdString(work.source);
    const QString savedAt = QString::fromStdString(work.savedAt);
    const QString expected = wholePath(folder, source);
    QString actual = !QFileInfo::exists(expected) && QFileInfo::exists(savedAt) ? savedAt : expected;
    if (!movedTo.isEmpty())
        actual = wholePath({}, movedTo);
    const bool isFile = hasSourceFile(work);
    const bool isPasted = !work.picture.empty();
    renameSources(work, [&](const QString& name) -> QString {
        // Another picture may be pasted under its old name.
        if (isPasted && name == source)
            return "The picture in " + QFileInfo(path).fileName();
        const QString whole = wholePath(folder, name);
        if (isFile && isWithin(whole, expected))
            return actual + whole.mid(expected.size());
        return QFileInfo::exists(whole) ? whole : name;
    });
    return work;
}

} // namespace houghscope
