#include "app/io/decoders.h"
#include "app/io/extension.h"

#include <QCollator>
#include <QDir>
#include <QImageReader>

#include <algorithm>
#include <filesystem>

namespace houghscope {
namespace {

class FolderSource : public Source {
public:
    FolderSource(const QString& path, PixelAllocator allocator)
        : m_path(path)
        , m_files(listFolder(path))
        , m_passedOver(passedOverText(path))
        , m_allocator(std::move(allocator))
    {
    }

    SourceInfo info() override { return {SourceKind::Sequence, m_path, m_files.size(), 0, {}, {}, m_passedOver}; }

    std::optional<Frame> next() override
    {
        if (m_next >= m_files.size())
            return {};
        const std::int64_t index = m_next++;
        std::optional<Frame> frame = openFile(m_files[index], m_allocator)->next();
        if (frame)
            frame->index = index;
        return frame;
    }

    void seek(std::int64_t index) override { m_next = std::max<std::int64_t>(index, 0); }

private:
    QString m_path;
    QStringList m_files;
    QString m_passedOver;
    PixelAllocator m_allocator;
    std::int64_t m_next = 0;
};

/// The names of its files that are not hidden.
QStringList fileNames(const QString& folder)
{
    // QDir would pass over names that are not UTF-8 in silence; this way they are reported as unreadable.
    std::error_code error;
    const std::filesystem::directory_iterator entries(folder.toStdString(), error);
    if (error)
        throw InputError(folder.toStdString(), error.message());
    QStringList names;
    for (const auto& entry : entries) {
        const QString name = QString::fromStdString(entry.path().filename().string());
        if (!name.startsWith('.') && !entry.is_directory(error))
            names << name;
    }
    return names;
}

} // namespace

std::unique_ptr<Source> openFolder(const QString& path, const PixelAllocator& allocator)
{
    return std::make_unique<FolderSource>(path, allocator);
}

QStringList inputExtensions()
{
    QStringList extensions{"3gp", "apng", "avi",  "flv", "h264", "m2ts", "m4v", "mjpeg", "mjpg", "mkv", "mov",
                           "mp4", "mpg",  "mpeg", "mts", "mxf",  "ogv",  "ts",  "webm",  "wmv",  "y4m"};
    // The first three are not read, but a folder's phone photos must be reported as failures.
    extensions << "avif" << "heic" << "heif" << "jfif" << "jpe" << "pnm" << "svs" << "tif" << "tiff";
    for (const QByteArray& format : QImageReader::supportedImageFormats())
        extensions << QString::fromLatin1(format);
    extensions.removeAll("svg");
    extensions.removeAll("svgz");
    extensions.removeDuplicates();
    extensions.sort();
    return extensions;
}

QString passedOverText(const QString& folder)
{
    QStringList names = fileNames(folder);
    names.removeIf([known = inputExtensions() << "csv" << "houghscope" << "html"](const QString& name) {
        return hasExtension(name, known);
    });
    if (names.isEmpty())
        return {};
    names.sort();
    if (names.size() == 1)
        return folder + ": passed over 1 file whose name is not a readable picture's or video's: " + names.first();
    return folder + ": passed over " + QString::number(names.size()) +
           " files whose names are not a readable picture's or video's, such as " + names.first();
}

QStringList listFolder(const QString& folder)
{
    QStringList names = fileNames(folder);
    names.removeIf([known = inputExtensions()](const QString& name) { return !hasExtension(name, known); });
    if (names.isEmpty())
        throw InputError(folder.toStdString(),
                         "the folder holds no pictures or videos that can be read (subfolders are not searched)");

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
