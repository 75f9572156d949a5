#include "app/io/decoders.h"
#include "app/io/files.h"
#include "app/io/picture.h"

#include <QFile>
#include <QImageReader>

namespace houghscope {
namespace {

/// Notices a decoder asking for more than the file holds: several of Qt's pass a cut file off as whole.
class WatchedFile : public QIODevice {
public:
    explicit WatchedFile(const QString& path)
        : m_file(openLocalFile(path))
    {
        QIODevice::open(ReadOnly | Unbuffered);
    }

    qint64 size() const override { return m_file->size(); }
    bool seek(qint64 position) override { return QIODevice::seek(position) && m_file->seek(position); }

    /// Some decoders read in blocks, of which the last is rightly short; the others ask for just what they need.
    bool ranOut(const QByteArray& format) const
    {
        return format == "jpeg" || format == "gif" ? m_gaveNothing
                                                   : (format == "bmp" || format == "tiff") && m_gaveLess;
    }
    void forget() { m_gaveNothing = m_gaveLess = false; }

protected:
    qint64 readData(char* data, qint64 wanted) override
    {
        const qint64 given = m_file->read(data, wanted);
        m_gaveLess |= given < wanted;
        m_gaveNothing |= given < wanted && given <= 0;
        return given;
    }
    qint64 writeData(const char* /*data*/, qint64 /*size*/) override { return -1; }

private:
    std::unique_ptr<QFile> m_file;
    bool m_gaveNothing = false;
    bool m_gaveLess = false;
};

class StillSource : public Source {
public:
    StillSource(QString path, std::unique_ptr<WatchedFile> file, QByteArray format, PixelAllocator allocator)
        : m_path(std::move(path))
        , m_file(std::move(file))
        , m_format(std::move(format))
        , m_allocator(std::move(allocator))
    {
        rewind();
        m_count = std::max(1, m_reader.imageCount());
        m_lacksPages = m_format == "tiff" ? m_file->ranOut(m_format) : m_format == "gif" && !endsWithGifTrailer();
        rewind();
    }

    SourceInfo info() override { return {m_count > 1 ? SourceKind::Sequence : SourceKind::Picture, m_path, m_count}; }

    std::optional<Frame> next() override
    {
        const std::int64_t index = m_next++;
        if (index == m_count && m_lacksPages)
            fail("the file is cut short after page " + std::to_string(m_count) + "; copy it again");
        if (index >= m_count)
            return {};
        Frame frame = namingLimits(m_path, [&] { return frameFromImage(read(static_cast<int>(index)), m_allocator); });
        frame.source = m_path.toStdString();
        frame.index = index;
        return frame;
    }

    void seek(std::int64_t index) override { m_next = std::max<std::int64_t>(index, 0); }

private:
    [[noreturn]] void fail(const std::string& cause) const { throw InputError(m_path.toStdString(), cause); }

    bool endsWithGifTrailer() { return m_file->seek(m_file->size() - 1) && m_file->read(1) == ";"; }

    void rewind()
    {
        m_file->seek(0);
        m_reader.setDevice(m_file.get());
        m_reader.setFormat(m_format);
        m_reader.setAutoTransform(true);
        m_reader.canRead();
        m_file->forget();
        m_position = 0;
    }

    /// The pages of a TIFF stand alone; the frames of an animation are drawn over those before.
    void moveTo(int index)
    {
        if (index < m_position)
            rewind();
        if (m_count > 1 && !m_reader.supportsAnimation())
            m_reader.jumpToImage(index);
        for (; m_position < index && m_reader.supportsAnimation(); ++m_position)
            m_reader.read();
        m_position = index + 1;
    }

    QImage read(int index)
    {
        moveTo(index);
        if (const QSize size = m_reader.size(); size.isValid())
            checkFrameSize({size.width(), size.height()});
        m_file->forget();
        QImage image = m_reader.read();
        const std::string kind = m_format.toUpper().toStdString();
        if (m_file->ranOut(m_format))
            fail("the " + kind + " file is cut short; copy it again");
        if (image.isNull() && m_format == "tiff")
            fail("the TIFF file is damaged or cut short, or its samples are packed in 10 or 12 bits or are "
                 "floating-point "
                 "grey; copy it again, or save it with 8 or 16 bits");
        if (image.isNull())
            fail("the " + kind + " file is damaged, cut short or of a kind that cannot be read; copy or save it again");
        return image;
    }

    QString m_path;
    std::unique_ptr<WatchedFile> m_file;
    QByteArray m_format;
    PixelAllocator m_allocator;
    QImageReader m_reader;
    int m_count = 1;
    bool m_lacksPages = false;
    int m_position = 0;
    std::int64_t m_next = 0;
};

} // namespace

std::unique_ptr<Source> openStill(const QString& path, const PixelAllocator& allocator)
{
    // checkFrameSize() sets the limit, with a better message; this is its largest picture at 16 bytes a pixel.
    [[maybe_unused]] static const bool raised = (QImageReader::setAllocationLimit(maxFramePixels * 16 >> 20), true);

    auto file = std::make_unique<WatchedFile>(path);
    if (file->size() == 0)
        throw InputError(path.toStdString(), "the file is empty; copy it again");
    const QByteArray format = QImageReader::imageFormat(file.get());
    if (format.startsWith("svg")) // It could draw other files.
        throw InputError(path.toStdString(), "SVG drawings are not read; export it as PNG");
    if (format.isEmpty())
        return nullptr;
    return std::make_unique<StillSource>(path, std::move(file), format, allocator);
}

} // namespace houghscope
