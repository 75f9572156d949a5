#include "app/io/source.h"

#include "app/io/decoders.h"
#include "app/io/extension.h"
#include "app/io/picture.h"

namespace houghscope {
namespace {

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
    if (QFileInfo(path).isDir())
        return openFolder(path, allocator);
    // Only its name tells a run of JPEG pictures from the first of them.
    if (!hasExtension(path, {"mjpeg", "mjpg"})) {
        if (auto still = openStill(path, allocator))
            return withSteadyLevels(std::move(still), allocator);
    }
    return withSteadyLevels(openVideo(path, allocator), allocator);
}

std::unique_ptr<Source> openImage(const QImage& image, const QString& name, const PixelAllocator& allocator)
{
    Frame frame = namingLimits(name, [&] { return frameFromImage(image, allocator); });
    frame.source = name.toStdString();
    return withSteadyLevels(std::make_unique<MemorySource>(std::move(frame)), allocator);
}

} // namespace houghscope
