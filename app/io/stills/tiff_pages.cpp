#include "app/io/files.h"
#include "app/io/stills/exif.h"
#include "app/io/stills/pages.h"
#include "app/io/stills/tiff.h"

#include <QFile>
#include <QRegularExpression>

#include <cmath>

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

struct Layout {
    double width = 0;
    double height = 0;
    bool isTiled = false;
    bool isAperio = false;
};

Layout layoutOf(TIFF* file)
{
    return {static_cast<double>(tiff::field<std::uint32_t>(file, TIFFTAG_IMAGEWIDTH)),
            static_cast<double>(tiff::field<std::uint32_t>(file, TIFFTAG_IMAGELENGTH)), TIFFIsTiled(file) != 0,
            std::string_view(tiff::field<const char*>(file, TIFFTAG_IMAGEDESCRIPTION, "")).starts_with("Aperio")};
}

/// Slide scanners do not mark their levels, which follow a tiled page and have its shape. Aperio's also add a label.
bool isReduction(const Layout& next, const Layout& page)
{
    constexpr double roundingPixels = 2;
    const bool hasSameShape = std::abs(next.height - next.width * page.height / page.width) <=
                              roundingPixels * std::max(1.0, page.height / page.width);
    if (page.isAperio)
        return next.width != page.width || next.height != page.height;
    return page.isTiled && next.width < page.width && hasSameShape;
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

    int count() const override { return static_cast<int>(m_pages.size()); }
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
        const Page& page = m_pages.at(index);
        if (!TIFFSetSubDirectory(m_tiff.get(), page.offset))
            throw Error(tiff::damaged);
        const Orientation orientation = exifOrientation(tiff::field<std::uint16_t>(m_tiff.get(), TIFFTAG_ORIENTATION));
        return oriented(tiff::readPixels(m_tiff.get(), page.band, allocator), orientation, allocator);
    }

private:
    struct Page {
        std::uint64_t offset = 0;
        int band = 0;
    };

    /// Thumbnails, the levels of a pyramid and masks are not pages.
    void listPages()
    {
        TIFF* file = m_tiff.get();
        std::optional<Layout> lastPage;
        do {
            const bool isMarked =
                tiff::field<std::uint32_t>(file, TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK);
            if (const Layout layout = layoutOf(file); !isMarked && !(lastPage && isReduction(layout, *lastPage))) {
                lastPage = layout;
                for (int band = 0; band < tiff::bandCount(file); ++band)
                    m_pages.push_back({TIFFCurrentDirOffset(file), band});
            }
            m_isCut = !TIFFLastDirectory(file);
        } while (m_isCut && TIFFReadDirectory(file));
        if (m_pages.empty())
            throw Error("only a preview can be read in it, as in a camera's raw file; export it as TIFF or PNG");
    }

    std::unique_ptr<QFile> m_file;
    Handle m_tiff;
    std::vector<Page> m_pages;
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
