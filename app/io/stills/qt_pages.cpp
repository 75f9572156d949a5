#include "app/io/extension.h"
#include "app/io/files.h"
#include "app/io/picture.h"
#include "app/io/stills/exif.h"
#include "app/io/stills/pages.h"

#include <QColorSpace>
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
        return format == "jpeg" || format == "gif" ? m_gaveNothing : format == "bmp" && m_gaveLess;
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

thread_local bool jpegRanShort = false;

/// libjpeg fills in grey for a picture whose data ends early, and Qt passes that on only as a warning.
void watchJpegWarnings()
{
    static const QtMessageHandler previous =
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& context, const QString& text) {
            if (qstrcmp(context.category, "qt.gui.imageio.jpeg") == 0)
                jpegRanShort |= text.contains("premature end");
            else
                previous(type, context, text);
        });
    jpegRanShort = false;
}

/// A curve that is not a plain power is that of a display.
std::optional<double> gammaOf(const QColorSpace& space)
{
    if (!space.isValid())
        return std::nullopt;
    if (space.transferFunction() == QColorSpace::TransferFunction::Linear)
        return 1;
    const bool isPower = space.transferFunction() == QColorSpace::TransferFunction::Gamma;
    return isPower ? std::round(100 * space.gamma()) / 100.0 : displayGamma;
}

class QtPages : public Pages {
public:
    QtPages(std::unique_ptr<WatchedFile> file, QByteArray format)
        : m_file(std::move(file))
        , m_format(std::move(format))
    {
        rewind();
        m_count = std::max(1, m_reader.imageCount());
        m_lacksPages = m_format == "gif" && !endsWithGifTrailer();
        if (m_format == "webp")
            m_orientation = webpOrientation(*m_file);
        rewind();
    }

    int count() const override { return m_count; }
    std::string faultAtEnd() const override { return m_lacksPages ? cutAfterPage(m_count) : ""; }

    Frame read(int index, const PixelAllocator& allocator) override
    {
        const QImage image = decode(index);
        if (m_format == "png")
            m_orientation = pngOrientation(*m_file, image);
        Frame frame = oriented(frameFromImage(image, allocator), m_orientation, allocator);
        frame.gamma = gammaOf(image.colorSpace());
        return frame;
    }

private:
    bool endsWithGifTrailer() { return m_file->seek(m_file->size() - 1) && m_file->read(1) == ";"; }

    void rewind()
    {
        m_file->seek(0);
        m_reader.setDevice(m_file.get());
        m_reader.setFormat(m_format);
        m_reader.setAutoTransform(m_format != "png" && m_format != "webp");
        m_reader.canRead();
        m_file->forget();
        m_position = 0;
    }

    /// The pictures of an icon stand alone; the frames of an animation are drawn over those before.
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

    QImage decode(int index)
    {
        moveTo(index);
        if (const QSize size = m_reader.size(); size.isValid())
            checkFrameSize({size.width(), size.height()});
        m_file->forget();
        watchJpegWarnings();
        QImage image = m_reader.read();
        const std::string kind = m_format.toUpper().toStdString();
        if (m_file->ranOut(m_format) || jpegRanShort)
            throw Error("the " + kind + " file is cut short; copy it again");
        if (image.isNull())
            throw Error("the " + kind +
                        " file is damaged, cut short or of a kind that cannot be read; copy or save it again");
        return image;
    }

    std::unique_ptr<WatchedFile> m_file;
    QByteArray m_format;
    QImageReader m_reader;
    Orientation m_orientation;
    int m_count = 1;
    bool m_lacksPages = false;
    int m_position = 0;
};

/// A TGA has no signature, and usually begins as a cursor with no pictures would.
bool isTga(QIODevice& file, const QString& path, const QByteArray& guess)
{
    if (guess == "ico" || guess == "cur")
        return file.seek(4) && file.read(2) == QByteArray(2, 0);
    return guess.isEmpty() && hasExtension(path, {"tga"});
}

/// Asking Qt would print a warning.
bool qtReadsTga(QIODevice& file)
{
    const bool isPlainColour = file.seek(2) && file.read(1) == "\x02";
    return isPlainColour && file.size() > 18 && file.seek(file.size() - 18) && file.read(16) == "TRUEVISION-XFILE";
}

} // namespace

std::unique_ptr<Pages> openWithQt(const QString& path)
{
    // checkFrameSize() sets the limit, with a better message; this is its largest picture at 16 bytes a pixel.
    [[maybe_unused]] static const bool raised = (QImageReader::setAllocationLimit(maxFramePixels * 16 >> 20), true);

    watchJpegWarnings();
    auto file = std::make_unique<WatchedFile>(path);
    QByteArray format = QImageReader::imageFormat(file.get());
    if (format.startsWith("svg")) // It could draw other files.
        throw Error("SVG drawings are not read; export it as PNG");
    if (isTga(*file, path, format)) {
        if (!qtReadsTga(*file))
            throw Error("only an uncompressed, true-colour TGA 2.0 file can be read; convert it to PNG");
        format = "tga";
    }
    return format.isEmpty() ? nullptr : std::make_unique<QtPages>(std::move(file), format);
}

} // namespace houghscope
