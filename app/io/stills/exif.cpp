#include "app/io/stills/exif.h"

#include <QIODevice>
#include <QImage>
#include <QtEndian>

#include <libexif/exif-data.h>

#include <array>

namespace houghscope {
namespace {

constexpr qint64 chunkHeaderBytes = 8;
constexpr qint64 maxExifBytes = 65'000;

Orientation orientationIn(QByteArray exif)
{
    const QByteArray prefix("Exif\0\0", 6);
    if (!exif.startsWith(prefix))
        exif.prepend(prefix);
    const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(
        exif_data_new_from_data(reinterpret_cast<const unsigned char*>(exif.constData()),
                                static_cast<unsigned>(exif.size())),
        exif_data_unref);
    const ExifEntry* entry = data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    return exifOrientation(entry && entry->size >= 2 ? exif_get_short(entry->data, exif_data_get_byte_order(data.get()))
                                                     : 1);
}

QByteArray chunkHeader(QIODevice& file, qint64 position)
{
    const QByteArray header = file.seek(position) ? file.read(chunkHeaderBytes) : QByteArray();
    return header.size() == chunkHeaderBytes ? header : QByteArray();
}

} // namespace

Orientation exifOrientation(int code)
{
    static constexpr std::array<Orientation, 8> table{{{false, false, false},
                                                       {false, true, false},
                                                       {false, true, true},
                                                       {false, false, true},
                                                       {true, false, false},
                                                       {true, true, false},
                                                       {true, true, true},
                                                       {true, false, true}}};
    return code >= 1 && code <= 8 ? table.at(code - 1) : Orientation{};
}

Orientation pngOrientation(QIODevice& file, const QImage& image)
{
    constexpr qint64 signatureBytes = 8;
    constexpr qint64 checksumBytes = 4;
    QByteArray header;
    for (qint64 position = signatureBytes; !(header = chunkHeader(file, position)).isEmpty();) {
        const qint64 length = qFromBigEndian<quint32>(header.constData());
        if (header.endsWith("eXIf"))
            return orientationIn(file.read(std::min(length, maxExifBytes)));
        position += chunkHeaderBytes + length + checksumBytes;
    }
    // The profile's name and its length, then its bytes in hexadecimal.
    const QString profile = (image.text("Raw profile type exif") + image.text("Raw profile type APP1")).simplified();
    return profile.isEmpty() ? Orientation{} : orientationIn(QByteArray::fromHex(profile.section(' ', 2).toLatin1()));
}

Orientation webpOrientation(QIODevice& file)
{
    constexpr qint64 riffHeaderBytes = 12;
    QByteArray header;
    for (qint64 position = riffHeaderBytes; !(header = chunkHeader(file, position)).isEmpty();) {
        const qint64 length = qFromLittleEndian<quint32>(header.constData() + 4);
        if (header.startsWith("EXIF"))
            return orientationIn(file.read(std::min(length, maxExifBytes)));
        position += chunkHeaderBytes + length + length % 2;
    }
    return {};
}

} // namespace houghscope
