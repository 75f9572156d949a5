#include "app/io/decoders.h"
#include "app/io/files.h"
#include "app/io/stills/pages.h"

#include <QFile>
#include <QtEndian>

namespace houghscope {
namespace {

/// Calls `read`, and puts the file's name before the cause of its failure.
template <typename Read>
auto naming(const QString& path, Read read)
{
    try {
        return namingLimits(path, read);
    } catch (const InputError&) {
        throw;
    } catch (const Error& error) {
        throw InputError(path.toStdString(), error.what());
    }
}

class StillSource : public Source {
public:
    StillSource(const QString& path, std::unique_ptr<Pages> pages, PixelAllocator allocator)
        : m_pages(std::move(pages))
        , m_allocator(std::move(allocator))
    {
        m_info.kind = m_pages->count() > 1 ? SourceKind::Sequence : SourceKind::Picture;
        m_info.name = path;
        m_info.frameCount = m_pages->count();
        m_info.pixelSize = m_pages->pixelSize();
    }

    SourceInfo info() override { return m_info; }

    std::optional<Frame> next() override
    {
        const std::int64_t index = m_next++;
        if (index == m_info.frameCount && !m_pages->faultAtEnd().empty())
            throw InputError(m_info.name.toStdString(), m_pages->faultAtEnd());
        if (index >= m_info.frameCount)
            return {};
        Frame frame = naming(m_info.name, [&] { return m_pages->read(static_cast<int>(index), m_allocator); });
        frame.source = m_info.name.toStdString();
        frame.index = index;
        return frame;
    }

    void seek(std::int64_t index) override { m_next = std::max<std::int64_t>(index, 0); }

private:
    std::unique_ptr<Pages> m_pages;
    PixelAllocator m_allocator;
    SourceInfo m_info;
    std::int64_t m_next = 0;
};

/// HEIC, AVIF and their sequences look like MP4 to FFmpeg, which would give one tile or layer of the picture.
bool isHeif(const QByteArray& head)
{
    if (head.mid(4, 4) != "ftyp")
        return false;
    const QByteArray box = head.left(static_cast<unsigned char>(head[3]));
    return std::ranges::any_of(std::array{"avif", "avis", "heic", "heix", "mif1", "msf1"},
                               [&](const char* brand) { return box.contains(brand); });
}

/// Qt would give only the first frame, so FFmpeg reads it.
bool isAnimatedPng(QFile& file)
{
    constexpr qint64 signatureBytes = 8;
    constexpr qint64 framingBytes = 12; // A chunk's length, type and checksum.
    if (!file.peek(signatureBytes).startsWith("\x89PNG"))
        return false;
    for (qint64 position = signatureBytes; file.seek(position);) {
        const QByteArray chunk = file.read(framingBytes);
        if (chunk.size() < framingBytes || chunk.mid(4, 4) == "IDAT")
            break;
        if (chunk.mid(4, 4) == "acTL")
            return qFromBigEndian<quint32>(chunk.last(4).constData()) > 1;
        position += framingBytes + qFromBigEndian<quint32>(chunk.constData());
    }
    return false;
}

} // namespace

std::unique_ptr<Source> openStill(const QString& path, const PixelAllocator& allocator)
{
    const auto file = openLocalFile(path);
    const QByteArray head = file->peek(256);
    if (head.isEmpty())
        throw InputError(path.toStdString(), "the file is empty; copy it again");
    if (isHeif(head))
        throw InputError(path.toStdString(), "HEIC and AVIF pictures are not read; convert it to JPEG or PNG");
    if (isAnimatedPng(*file))
        return nullptr;
    for (const auto open : {openTiff, openDeepPnm, openWithQt}) {
        if (auto pages = naming(path, [&] { return open(path); }))
            return std::make_unique<StillSource>(path, std::move(pages), allocator);
    }
    if (head.mid(16, 8) == "ftypjp2 ")
        throw InputError(path.toStdString(), "JPEG 2000 pictures are not read; convert it to TIFF or PNG");
    return nullptr;
}

} // namespace houghscope
