#include "app/io/source.h"

#include <QCollator>
#include <QDir>
#include <QImageReader>

#include <algorithm>
#include <filesystem>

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
    // QDir would pass over names that are not UTF-8 in silence; this way they are reported as unreadable.
    std::error_code error;
    const std::filesystem::directory_iterator entries(folder.toStdString(), error);
    if (error)
        throw InputError(folder.toStdString(), error.message());

    const QStringList extensions = inputExtensions();
    QStringList names;
    for (const auto& entry : entries) {
        const QString name = QString::fromStdString(entry.path().filename().string());
        if (!name.startsWith('.') && !entry.is_directory(error) &&
            extensions.contains(QFileInfo(name).suffix(), Qt::CaseInsensitive))
            names << name;
    }
    if (names.isEmpty())
        throw InputError(folder.toStdString(), "the folder holds no pictures or videos (subfolders are not searched)");

    // A fixed locale gives every machine the same order; the C locale would not compare numbers.
    QCollator natural{QLocale(QLocale::English)};
    natural.setNumericMode(true);
    natural.setCaseSensitivity(Qt::CaseInsensitive);
    std::ranges::sort(names, [&](const QString& a, const QString& b) {
        const int order = natural.compare(a, b);
        return order != 0 ? order < 0 : a < b;
    });
    const QDir dir(folder);
    for (QString& name : names)
        name = dir.filePath(name);
    return names;
}

} // namespace houghscope
