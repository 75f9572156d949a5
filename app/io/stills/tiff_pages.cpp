#include "app/io/files.h"
#include "app/io/stills/exif.h"
#include "app/io/stills/pages.h"
#include "app/io/stills/tiff.h"

#include <QFile>
#include <QRegularExpression>

namespace houghscope {
namespace {

using Handle = std::unique_ptr<TIFF, decltype(&TIFFCleanup)>;

/// Without mapping the file, so that one that shrinks meanwhile is an error and not a crash.
Handle openQuietly(QFile& file)
{
    const auto swallow = [](TIFF*, void*, const char*, const char*, va_list) { return 1; };
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                   TIFFOpenOptionsFree);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), swallow, nullptr);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), swallow, nullptr);
    return {TIFFFdOpenExt(file.handle(), "", "rm", options.get()), TIFFCleanup};
}

class TiffPages : public Pages {
public:
    explicit TiffPages(const QString& path)
        : m_file(openLocalFile(path))
        , m_tiff(openQuietly(*m_file))
    {
        if (!m_tiff)
            throw Error(tiff::damaged);
        m_pixelSize = tiff::recordedPixelSize(m_tiff.get());
        static const QRegularExpression imageJCount(R"(\AImageJ=.*\nimages=(\d+))");
        m_promisedPages =
            imageJCount.match(tiff::field<const char*>(m_tiff.get(), TIFFTAG_IMAGEDESCRIPTION)).captured(1).toInt();
        listPages();
    }

    int count() const override { return static_cast<int>(m_offsets.size()); }
    std::optional<PixelSize> pixelSize() const override { return m_pixelSize; }

    std::string faultAtEnd() const override
    {
        if (m_isCut)
            return cutAfterPage(count());
        if (count() < m_promisedPages)
            return "only " + std::to_string(count()) + " of its " + std::to_string(m_promisedPages) +
                   " pages are listed, as in ImageJ's stacks of over 4 GB; save it as OME-TIFF or BigTIFF";
        return {};
    }

    Frame read(int index, const PixelAllocator& allocator) override
    {
        // By its offset, since a page's number is found by walking from the first.
        if (!TIFFSetSubDirectory(m_tiff.get(), m_offsets.at(index)))
            throw Error(tiff::damaged);
        const Orientation orientation = exifOrientation(tiff::field<std::uint16_t>(m_tiff.get(), TIFFTAG_ORIENTATION));
        return oriented(tiff::readPixels(m_tiff.get(), allocator), orientation, allocator);
    }

private:
    /// Thumbnails, the levels of a pyramid and masks are not pages.
    void listPages()
    {
        TIFF* file = m_tiff.get();
        do {
            if (!(tiff::field<std::uint32_t>(file, TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)))
                m_offsets.push_back(TIFFCurrentDirOffset(file));
            m_isCut = !TIFFLastDirectory(file);
        } while (m_isCut && TIFFReadDirectory(file));
        if (m_offsets.empty())
            throw Error("only a preview can be read in it, as in a camera's raw file; export it as TIFF or PNG");
    }

    std::unique_ptr<QFile> m_file;
    Handle m_tiff;
    std::vector<std::uint64_t> m_offsets;
    bool m_isCut = false;
    int m_promisedPages = 0;
    std::optional<PixelSize> m_pixelSize;
};

} // namespace

std::unique_ptr<Pages> openTiff(const QString& path)
{
    const QByteArray magic = openLocalFile(path)->read(4).toHex();
    const bool isTiff = QByteArrayList{"49492a00", "4d4d002a", "49492b00", "4d4d002b"}.contains(magic);
    return isTiff ? std::make_unique<TiffPages>(path) : nullptr;
}

} // namespace houghscope
