#include "app/io/picture.h"

#include "app/io/extension.h"
#include "app/io/files.h"
#include "core/levels.h"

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

QRgb opaque(QRgb pixel)
{
    const int alpha = qAlpha(pixel);
    return qRgb(overWhite(qRed(pixel), alpha), overWhite(qGreen(pixel), alpha), overWhite(qBlue(pixel), alpha));
}

template <typename Sample>
Frame deepFrame(const QImage& image, int channels, float top)
{
    DeepPicture picture;
    picture.size = {image.width(), image.height()};
    picture.channels = channels;
    picture.nominal = {0, top};
    float* target = picture.allocate();
    const int stored = channels == 1 ? 1 : 4;
    for (int y = 0; y < image.height(); ++y) {
        const auto* pixel = reinterpret_cast<const Sample*>(image.constScanLine(y));
        for (int x = 0; x < image.width(); ++x, pixel += stored) {
            target = std::copy_n(pixel, picture.colours(), target);
            if (picture.hasAlpha())
                *target++ = static_cast<float>(pixel[3]) / top;
        }
    }
    return unstretchedFrame(picture);
}

Frame deepFrame(const QImage& image)
{
    constexpr float top = 65'535;
    if (image.format() == QImage::Format_Grayscale16)
        return deepFrame<std::uint16_t>(image, 1, top);
    const int channels = image.hasAlphaChannel() ? 4 : 3;
    if (image.pixelFormat().typeInterpretation() == QPixelFormat::FloatingPoint)
        return deepFrame<float>(converted(image, QImage::Format_RGBA32FPx4), channels, 1);
    return deepFrame<std::uint16_t>(converted(image, QImage::Format_RGBA64), channels, top);
}

void copyGray(const QImage& image, std::uint8_t* target)
{
    if (image.format() == QImage::Format_Grayscale8)
        convertPixels<std::uint8_t>(image, target, std::identity{});
    else // Qt's own conversion to grey would apply a colour space.
        convertPixels<QRgb>(converted(image, QImage::Format_ARGB32), target,
                            [](QRgb pixel) { return static_cast<std::uint8_t>(opaque(pixel)); });
}

void copyColour(const QImage& image, QRgb* target)
{
    static_assert(std::endian::native == std::endian::little, "QRgb must lie in memory as blue, green, red");
    if (image.hasAlphaChannel())
        convertPixels<QRgb>(converted(image, QImage::Format_ARGB32), target, opaque);
    else
        convertPixels<QRgb>(converted(image, QImage::Format_RGB32), target, std::identity{});
}

} // namespace

Frame frameFromImage(const QImage& image, const PixelAllocator& allocator)
{
    Frame frame;
    frame.size = {image.width(), image.height()};
    checkFrameSize(frame.size);
    if (image.format() == QImage::Format_Grayscale16 || image.depth() > 32)
        return deepFrame(image);
    const bool isGray = image.depth() <= 8 && image.allGray();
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
    const QImage view(&plane.values.front().red, plane.size.width, plane.size.height, QImage::Format_RGBA8888);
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
