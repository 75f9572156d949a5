#include "app/io/source.h"

#include <QCollator>
#include <QDir>
#include <QImageReader>

#include <algorithm>

namespace houghscope {

QStringList inputExtensions()
{
    QStringList extensions{"3gp", "avi", "flv",  "h264", "m2ts", "m4v", "mjpeg", "mjpg", "mkv", "mov",
                           "mp4", "mpg", "mpeg", "mts",  "mxf",  "ogv", "ts",    "webm", "wmv", "y4m"};
    // Named although Qt may not read them, so that a folder's phone photos are reported instead of passed over.
    extensions << "avif" << "heic" << "heif" << "jfif";
    for (const QByteArray& format : QImageReader::supportedImageFormats())
        extensions << QString::fromLatin1(format);
    extensions.removeAll("svg");
    extensions.removeAll("svgz");
    extensions.removeDuplicates();
    extensions.sort();
    return extensions;
}

QStringList listFolder(const QString& folder)
{
    const QDir dir(folder);
    if (!dir.isReadable())
        throw InputError(folder.toStdString(), "the folder may not be read; check its permissions");

    const QStringList extensions = inputExtensions();
    QStringList names = dir.entryList(QDir::Files, QDir::Name);
    names.removeIf([&](const QString& name) { return !extensions.contains(QFileInfo(name).suffix().toLower()); });
    if (names.isEmpty())
        throw InputError(folder.toStdString(), "the folder holds no pictures or videos (subfolders are not searched)");

    // A fixed locale gives every machine the same order; the C locale would not compare numbers.
    QCollator natural{QLocale(QLocale::English)};
    natural.setNumericMode(true);
    natural.setCaseSensitivity(Qt::CaseInsensitive);
    std::ranges::stable_sort(names, natural);
    for (QString& name : names)
        name = dir.filePath(name);
    return names;
}

} // namespace houghscope
