#include "app/io/source.h"

#include "app/io/decoders.h"
#include "app/io/picture.h"

#include <QFileInfo>

namespace houghscope {
namespace {

class FolderSource : public Source {
public:
    FolderSource(const QString& path, PixelAllocator allocator)
        : m_path(path)
        , m_files(listFolder(path))
        , m_allocator(std::move(allocator))
    {
    }

    SourceInfo info() override { return {SourceKind::Sequence, m_path, m_files.size()}; }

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
    PixelAllocator m_allocator;
    std::int64_t m_next = 0;
};

class MemorySource : public Source {
public:
    explicit MemorySource(Frame frame)
        : m_frame(std::move(frame))
    {
    }

    SourceInfo info() override { return {SourceKind::Picture, QString::fromStdString(m_frame.source), 1}; }
    std::optional<Frame> next() override { return std::exchange(m_ended, true) ? std::optional<Frame>() : m_frame; }
    void seek(std::int64_t index) override { m_ended = index > 0; }

private:
    Frame m_frame;
    bool m_ended = false;
};

} // namespace

std::unique_ptr<Source> openFile(const QString& path, const PixelAllocator& allocator)
{
    const QFileInfo info(path);
    if (info.isDir())
        return std::make_unique<FolderSource>(path, allocator);
    // Only its name tells a run of JPEG pictures from the first of them.
    if (!QStringList{"mjpeg", "mjpg"}.contains(info.suffix(), Qt::CaseInsensitive)) {
        if (auto still = openStill(path, allocator))
            return still;
    }
    return openVideo(path, allocator);
}

std::unique_ptr<Source> openImage(const QImage& image, const QString& name, const PixelAllocator& allocator)
{
    Frame frame = namingLimits(name, [&] { return frameFromImage(image, allocator); });
    frame.source = name.toStdString();
    return std::make_unique<MemorySource>(std::move(frame));
}

} // namespace houghscope
