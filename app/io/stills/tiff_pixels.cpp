#include "app/io/picture.h"
#include "app/io/stills/tiff.h"
#include "core/levels.h"

#include <QFloat16>
#include <QScopeGuard>

#include <array>
#include <cmath>
#include <cstring>
#include <span>

namespace houghscope {
namespace {

using tiff::field;

[[noreturn]] void refuse(const std::string& what)
{
    throw Error("a TIFF " + what + " cannot be read; save it as grey or RGB, with 8, 16 or 32 bits");
}

/// How one sample is stored.
class SampleType {
public:
    explicit SampleType(TIFF* file)
        : m_bits(field<std::uint16_t>(file, TIFFTAG_BITSPERSAMPLE, 1))
        , m_format(field<std::uint16_t>(file, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT))
    {
        const bool isKnown = isFloat() ? m_bits == 16 || m_bits == 32 || m_bits == 64
                                       : m_format <= SAMPLEFORMAT_VOID && m_bits > 0 && (m_bits <= 32 || m_bits == 64);
        if (!isKnown)
            refuse("with complex or unusual samples of " + std::to_string(m_bits) + " bits");
    }

    bool isDeep() const { return m_bits > 8 || isSigned(); }

    Levels range() const
    {
        const float values = std::ldexp(1.0F, m_bits);
        if (isFloat())
            return {0, 1};
        return isSigned() ? Levels{-values / 2, values / 2 - 1} : Levels{0, values - 1};
    }

    /// libtiff has put whole bytes into the machine's order.
    void unpack(const std::uint8_t* row, std::span<float> samples) const
    {
        if (isFloat() && m_bits == 16)
            copy<qfloat16>(row, samples);
        else if (isFloat())
            m_bits == 32 ? copy<float>(row, samples) : copy<double>(row, samples);
        else if (m_bits == 64)
            isSigned() ? copy<std::int64_t>(row, samples) : copy<std::uint64_t>(row, samples);
        else if (m_bits <= 16 && m_bits % 8 == 0 && !isSigned())
            m_bits == 8 ? copy<std::uint8_t>(row, samples) : copy<std::uint16_t>(row, samples);
        else
            unpackBits(row, samples);
    }

private:
    bool isFloat() const { return m_format == SAMPLEFORMAT_IEEEFP; }
    bool isSigned() const { return m_format == SAMPLEFORMAT_INT; }

    template <typename Stored>
    static void copy(const std::uint8_t* row, std::span<float> samples)
    {
        for (float& sample : samples) {
            std::array<std::uint8_t, sizeof(Stored)> bytes{};
            std::memcpy(bytes.data(), std::exchange(row, row + bytes.size()), bytes.size());
            sample = static_cast<float>(std::bit_cast<Stored>(bytes));
        }
    }

    void unpackBits(const std::uint8_t* row, std::span<float> samples) const
    {
        const std::int64_t values = std::int64_t{1} << m_bits;
        std::uint64_t window = 0;
        int held = 0;
        for (float& sample : samples) {
            std::int64_t value = 0;
            if (m_bits % 8 == 0) {
                std::memcpy(&value, std::exchange(row, row + m_bits / 8), m_bits / 8);
            } else { // Packed, the highest bit first.
                for (; held < m_bits; held += 8)
                    window = window << 8 | *row++;
                held -= m_bits;
                value = static_cast<std::int64_t>(window >> held) & (values - 1);
            }
            sample = static_cast<float>(isSigned() && value >= values / 2 ? value - values : value);
        }
    }

    int m_bits;
    int m_format;
};

/// The meaning of the first sample after the colours.
int extraSample(TIFF* file)
{
    std::uint16_t extras = 0;
    const std::uint16_t* meanings = nullptr;
    return TIFFGetField(file, TIFFTAG_EXTRASAMPLES, &extras, &meanings) && extras > 0 ? meanings[0]
                                                                                      : EXTRASAMPLE_UNSPECIFIED;
}

/// The value that GDAL's tag gives to places without data, or NaN.
float noDataValue(TIFF* file)
{
    // A libtiff that does not know the tag gives its length first.
    const TIFFField* tag = TIFFFindField(file, TIFFTAG_GDAL_NODATA, TIFF_ASCII);
    std::uint32_t length = 0;
    const char* text = "";
    if (tag && TIFFFieldPassCount(tag))
        TIFFGetField(file, TIFFTAG_GDAL_NODATA, &length, &text);
    else if (tag && TIFFGetField(file, TIFFTAG_GDAL_NODATA, &text))
        length = qstrlen(text);
    bool isNumber = false;
    const double value = QByteArray(text, static_cast<qsizetype>(qstrnlen(text, length))).toDouble(&isNumber);
    return isNumber ? static_cast<float>(value) : NAN;
}

/// Reads grey and RGB samples of any type, from strips or tiles, interleaved or in planes.
class SampleReader {
public:
    SampleReader(TIFF* file, Size size, int photometric, int band)
        : m_file(file)
        , m_type(file)
        , m_size(size)
        , m_stored(field<std::uint16_t>(file, TIFFTAG_SAMPLESPERPIXEL, 1))
        , m_band(band)
        , m_colours(photometric == PHOTOMETRIC_RGB ? 3 : 1)
        , m_isPlanar(field<std::uint16_t>(file, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE)
        , m_isInverted(photometric == PHOTOMETRIC_MINISWHITE)
    {
        if (m_stored < m_colours)
            throw Error(tiff::damaged);
        if (m_stored > m_colours)
            m_alpha = extraSample(file);
    }

    Frame read(const PixelAllocator& allocator)
    {
        if (m_alpha == EXTRASAMPLE_UNASSALPHA && !isTransparency())
            return unstretchedFrame(withAlphaAsChannel(readDeep()));
        if (m_type.isDeep())
            return unstretchedFrame(readDeep());
        return frameFromImage(readShallow(), allocator);
    }

private:
    int channels() const { return m_colours + (m_alpha == EXTRASAMPLE_UNSPECIFIED ? 0 : 1); }

    /// Programs call the fourth of any four channels alpha. A real one lies beside its colours, and is opaque
    /// somewhere.
    bool isTransparency()
    {
        if (m_isPlanar)
            return false;
        float maxAlpha = 0;
        forEachSample([&](std::size_t /*pixel*/, int channel, float sample) {
            if (channel == m_colours)
                maxAlpha = std::max(maxAlpha, sample);
        });
        return maxAlpha == m_type.range().white;
    }

    DeepPicture readDeep()
    {
        DeepPicture picture;
        picture.size = m_size;
        picture.channels = channels();
        picture.nominal = m_type.range();
        const std::span samples(picture.allocate(), picture.sampleCount());
        const auto [low, high] = picture.nominal;
        const std::size_t step = channels();
        const float noData = noDataValue(m_file);
        forEachSample([&, low = low, high = high](std::size_t pixel, int channel, float sample) {
            if (channel == m_colours)
                sample /= high;
            else if (sample == noData)
                sample = NAN;
            else if (m_isInverted)
                sample = low + high - sample;
            samples[pixel * step + channel] = sample;
        });
        for (std::size_t i = 0; m_alpha == EXTRASAMPLE_ASSOCALPHA && i < samples.size(); i += step) {
            const float alpha = samples[i + m_colours];
            for (float& colour : samples.subspan(i, m_colours))
                colour = alpha > 0 ? colour / alpha : 0;
        }
        return picture;
    }

    QImage readShallow()
    {
        // Grey with alpha is held as colour.
        const std::size_t step = channels() == 2 ? 4 : channels();
        m_bytes = allocatePixels(m_size.area() * step);
        std::uint8_t* const bytes = m_bytes.get();
        const float gain = 255 / m_type.range().white;
        if (gain == 1 && std::cmp_equal(m_stored, step) && m_stored == channels() && !m_isPlanar && !m_isInverted) {
            forEachRow([=](const std::uint8_t* row, std::size_t pixel, std::size_t columns, int /*plane*/) {
                std::copy_n(row, columns * step, bytes + pixel * step);
            });
        } else {
            forEachSample([&](std::size_t pixel, int channel, float sample) {
                const auto level = static_cast<std::uint8_t>(sample * gain);
                if (channel == m_colours)
                    bytes[pixel * step + 3] = level;
                else
                    std::fill_n(bytes + pixel * step + channel, channels() == 2 ? 3 : 1,
                                m_isInverted ? 255 - level : level);
            });
        }
        QImage::Format format = step == 1 ? QImage::Format_Grayscale8 : QImage::Format_RGB888;
        if (m_alpha != EXTRASAMPLE_UNSPECIFIED)
            format =
                m_alpha == EXTRASAMPLE_ASSOCALPHA ? QImage::Format_RGBA8888_Premultiplied : QImage::Format_RGBA8888;
        return {bytes, m_size.width, m_size.height, static_cast<qsizetype>(step) * m_size.width, format};
    }

    template <typename Take>
    void forEachSample(const Take& take)
    {
        const int interleaved = m_isPlanar ? 1 : m_stored;
        const int taken = m_isPlanar ? 1 : channels();
        const int first = m_isPlanar ? 0 : m_band;
        std::vector<float> samples;
        forEachRow([&](const std::uint8_t* row, std::size_t pixel, std::size_t columns, int plane) {
            samples.resize(columns * interleaved);
            m_type.unpack(row, samples);
            for (int channel = 0; channel < taken; ++channel) {
                for (std::size_t x = 0; x < columns; ++x)
                    take(pixel + x, plane + channel, samples[x * interleaved + first + channel]);
            }
        });
    }

    /// Each row of each tile, with the place of its first pixel. A strip is a tile of the picture's width.
    template <typename Take>
    void forEachRow(const Take& take)
    {
        const bool isTiled = TIFFIsTiled(m_file);
        const std::size_t width = m_size.width;
        const std::size_t height = m_size.height;
        const std::size_t tileWidth = isTiled ? field<std::uint32_t>(m_file, TIFFTAG_TILEWIDTH) : width;
        const std::size_t tileHeight = field<std::uint32_t>(m_file, isTiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP,
                                                            static_cast<std::uint32_t>(height));
        const tmsize_t rowBytes = isTiled ? TIFFTileRowSize(m_file) : TIFFScanlineSize(m_file);
        const tmsize_t tileBytes = isTiled ? TIFFTileSize(m_file) : TIFFStripSize(m_file);
        if (tileWidth == 0 || tileHeight == 0 || tileBytes <= 0 || std::cmp_greater(tileBytes, 16 * maxFramePixels))
            throw Error(tiff::damaged);
        const auto tile = allocatePixels(tileBytes);

        const std::size_t across = (width + tileWidth - 1) / tileWidth;
        const std::size_t perPlane = across * ((height + tileHeight - 1) / tileHeight);
        const std::size_t firstTile = m_isPlanar ? m_band * perPlane : 0;
        for (std::size_t index = 0; index < perPlane * (m_isPlanar ? channels() : 1); ++index) {
            const int plane = static_cast<int>(index / perPlane);
            const std::size_t left = index % across * tileWidth;
            const std::size_t top = index % perPlane / across * tileHeight;
            const std::size_t columns = std::min(tileWidth, width - left);
            const std::size_t rows = std::min(tileHeight, height - top);
            const auto decode = isTiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
            if (decode(m_file, static_cast<std::uint32_t>(firstTile + index), tile.get(), tileBytes) <
                static_cast<tmsize_t>(rows) * rowBytes)
                throw Error(tiff::damaged);
            for (std::size_t y = 0; y < rows; ++y)
                take(tile.get() + y * rowBytes, (top + y) * width + left, columns, plane);
        }
    }

    TIFF* m_file;
    SampleType m_type;
    Size m_size;
    int m_stored;
    int m_band;
    int m_colours;
    bool m_isPlanar;
    bool m_isInverted;
    int m_alpha = EXTRASAMPLE_UNSPECIFIED;
    std::shared_ptr<std::uint8_t> m_bytes;
};

/// Palettes, YCbCr, CMYK and Lab, which libtiff turns into 8-bit RGB.
Frame readAsRgb(TIFF* file, Size size, int photometric, const PixelAllocator& allocator)
{
    TIFFRGBAImage reader{};
    std::array<char, 1024> why{};
    if (!TIFFRGBAImageOK(file, why.data()) || !TIFFRGBAImageBegin(&reader, file, 1, why.data()))
        refuse("of this colour model and depth");
    const auto end = qScopeGuard([&reader] { TIFFRGBAImageEnd(&reader); });
    reader.req_orientation = reader.orientation;
    QImage image(size.width, size.height, QImage::Format_RGBA8888_Premultiplied);
    if (image.isNull())
        throw std::bad_alloc();
    if (!TIFFRGBAImageGet(&reader, reinterpret_cast<std::uint32_t*>(image.bits()), reader.width, reader.height))
        throw Error(tiff::damaged);
    const bool isGray = photometric == PHOTOMETRIC_PALETTE && image.allGray();
    return frameFromImage(isGray ? image.convertToFormat(QImage::Format_RGB32).convertToFormat(QImage::Format_Indexed8)
                                 : image,
                          allocator);
}

} // namespace

int tiff::bandCount(TIFF* file)
{
    const bool isGray = field<std::uint16_t>(file, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB) < PHOTOMETRIC_RGB;
    return isGray && extraSample(file) == EXTRASAMPLE_UNSPECIFIED
               ? field<std::uint16_t>(file, TIFFTAG_SAMPLESPERPIXEL, 1)
               : 1;
}

Frame tiff::readPixels(TIFF* file, int band, const PixelAllocator& allocator)
{
    const auto side = [file](std::uint32_t tag) {
        return static_cast<int>(std::min<std::uint32_t>(field<std::uint32_t>(file, tag), INT_MAX));
    };
    const Size size{side(TIFFTAG_IMAGEWIDTH), side(TIFFTAG_IMAGELENGTH)};
    checkFrameSize(size);
    if (const auto compression = field<std::uint16_t>(file, TIFFTAG_COMPRESSION, COMPRESSION_NONE);
        !TIFFIsCODECConfigured(compression))
        throw Error("the TIFF's compression (number " + std::to_string(compression) +
                    ") cannot be read; save it with LZW, ZIP or none");
    if (field<std::uint32_t>(file, TIFFTAG_IMAGEDEPTH) > 1)
        refuse("that is one volume instead of pages");

    const bool hasColours = field<std::uint16_t>(file, TIFFTAG_SAMPLESPERPIXEL) >= 3;
    const int photometric =
        field<std::uint16_t>(file, TIFFTAG_PHOTOMETRIC, hasColours ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
    if (photometric > PHOTOMETRIC_RGB)
        return readAsRgb(file, size, photometric, allocator);
    return SampleReader(file, size, photometric, band).read(allocator);
}

} // namespace houghscope
