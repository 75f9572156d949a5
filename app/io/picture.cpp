#include "app/io/picture.h"

#include "app/io/extension.h"
#include "app/io/files.h"

#include <QBuffer>
#include <QImageWriter>

#include <algorithm>
#include <bit>
#include <span>

namespace houghscope {
namespace {

QImage converted(const QImage& image, QImage::Format format)
{
    QImage result = image.convertToFormat(format);
    if (result.isNull())
        throw std::bad_alloc();
    return result;
}

template <typename Pixel>
std::span<const Pixel> row(const QImage& image, int y)
{
    return {reinterpret_cast<const Pixel*>(image.constScanLine(y)), static_cast<std::size_t>(image.width())};
}

template <typename From, typename To, typename Convert>
void convertPixels(const QImage& image, To* target, const Convert& convert)
{
    for (int y = 0; y < image.height(); ++y)
        target = std::ranges::transform(row<From>(image, y), target, std::cref(convert)).out;
}

QRgb overWhite(QRgb pixel)
{
    const int alpha = qAlpha(pixel);
    const auto blend = [alpha](int level) { return 255 - ((255 - level) * alpha + 127) / 255; };
    return qRgb(blend(qRed(pixel)), blend(qGreen(pixel)), blend(qBlue(pixel)));
}

/// The range of 16-bit samples that becomes 0 to 255.
class UsedRange {
public:
    void add(int sample)
    {
        m_low = std::min(m_low, sample);
        m_high = std::max(m_high, sample);
    }

    std::vector<std::uint8_t> levels() const
    {
        const bool stretch = m_low < m_high && m_high - m_low < top / 2;
        const int low = stretch ? m_low : 0;
        const int span = stretch ? m_high - m_low : top;
        std::vector<std::uint8_t> table(top + 1);
        for (int sample = 0; sample <= top; ++sample)
            table[sample] = static_cast<std::uint8_t>((std::clamp(sample - low, 0, span) * 255 + span / 2) / span);
        return table;
    }

private:
    static constexpr int top = 65'535;
    int m_low = top;
    int m_high = 0;
};

void copyDeepGray(const QImage& image, std::uint8_t* target)
{
    UsedRange range;
    for (int y = 0; y < image.height(); ++y) {
        for (const std::uint16_t sample : row<std::uint16_t>(image, y))
            range.add(sample);
    }
    convertPixels<std::uint16_t>(image, target, [levels = range.levels()](int sample) { return levels[sample]; });
}

void copyDeepColour(const QImage& image, QRgb* target)
{
    UsedRange range;
    for (int y = 0; y < image.height(); ++y) {
        for (const QRgba64 pixel : row<QRgba64>(image, y)) {
            for (const int sample : {pixel.red(), pixel.green(), pixel.blue()})
                range.add(sample);
        }
    }
    const auto levels = range.levels();
    convertPixels<QRgba64>(image, target, [&levels](QRgba64 pixel) {
        return overWhite(qRgba(levels[pixel.red()], levels[pixel.green()], levels[pixel.blue()], pixel.alpha8()));
    });
}

void copyGray(const QImage& image, std::uint8_t* target)
{
    if (image.format() == QImage::Format_Grayscale16)
        copyDeepGray(image, target);
    else if (image.format() == QImage::Format_Grayscale8)
        convertPixels<std::uint8_t>(image, target, std::identity{});
    else // Qt's own conversion to grey would apply a colour space.
        convertPixels<QRgb>(converted(image, QImage::Format_ARGB32), target,
                            [](QRgb pixel) { return static_cast<std::uint8_t>(overWhite(pixel)); });
}

void copyColour(const QImage& image, QRgb* target)
{
    static_assert(std::endian::native == std::endian::little, "QRgb must lie in memory as blue, green, red");
    if (image.depth() > 32)
        copyDeepColour(converted(image, QImage::Format_RGBA64), target);
    else if (image.hasAlphaChannel())
        convertPixels<QRgb>(converted(image, QImage::Format_ARGB32), target, overWhite);
    else
        convertPixels<QRgb>(converted(image, QImage::Format_RGB32), target, std::identity{});
}

} // namespace

Frame frameFromImage(const QImage& image, const PixelAllocator& allocator)
{
    Frame frame;
    frame.size = {image.width(), image.height()};
    checkFrameSize(frame.size);
    const bool isGray = image.format() == QImage::Format_Grayscale16 || (image.depth() <= 8 && image.allGray());
    frame.format = isGray ? PixelFormat::Gray : PixelFormat::Bgrx;

    const auto pixels = allocator(byteCount(frame.size, frame.format));
    if (isGray)
        copyGray(image, pixels.get());
    else
        copyColour(image, reinterpret_cast<QRgb*>(pixels.get()));
    frame.pixels = pixels;
    return frame;
}

QImage imageFromPlane(const Plane<Rgba>& plane)
{
    const QImage view(&plane.values.front().red, plane.size.width, plane.size.height, QImage::Format_RGBX8888);
    return converted(view, QImage::Format_RGB32);
}

QByteArray encodeImage(const QImage& image, const char* format, const QString& path)
{
    QBuffer buffer;
    QImageWriter writer(&buffer, format);
    if (!writer.write(image))
        throw OutputError(path.toStdString(), "cannot be encoded: " + writer.errorString().toStdString());
    return buffer.data();
}

void saveDump(const QString& path, const Plane<std::uint8_t>& plane)
{
    const auto [width, height] = plane.size;
    const QImage view(plane.values.data(), width, height, width, QImage::Format_Grayscale8);
    saveFile(path, encodeImage(view, hasExtension(path, {"pgm"}) ? "pgm" : "png", path));
}

} // namespace houghscope
