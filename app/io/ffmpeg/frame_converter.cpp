#include "app/io/ffmpeg/frame_converter.h"

#include "app/io/deinterlace.h"
#include "app/io/errors.h"
#include "app/io/picture.h"
#include "core/levels.h"

extern "C" {
#include <libavutil/imgutils.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>
}

#include <bit>
#include <cmath>

namespace houghscope {
namespace {

const AVPixFmtDescriptor& formatOf(const AVFrame& picture)
{
    return *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(picture.format));
}

bool isFullRange(const AVFrame& picture)
{
    const std::string_view name = formatOf(picture).name;
    return picture.color_range == AVCOL_RANGE_JPEG || name.starts_with("yuvj") || name.starts_with("gray");
}

std::optional<double> gammaOf(AVColorTransferCharacteristic curve)
{
    constexpr double videoGamma = 2; // What the curve of BT.709 comes to between the levels of an edge.
    if (curve == AVCOL_TRC_BT709 || curve == AVCOL_TRC_SMPTE170M)
        return videoGamma;
    if (curve == AVCOL_TRC_IEC61966_2_1 || curve == AVCOL_TRC_GAMMA22)
        return displayGamma;
    return curve == AVCOL_TRC_LINEAR ? std::optional(1.0) : std::nullopt;
}

/// Circles would be ovals in the wide or narrow pixels of DV and HDV.
Size squareSize(const AVFrame& picture, AVRational pixelAspect)
{
    const double aspect = av_q2d(pixelAspect.num > 0 ? pixelAspect : picture.sample_aspect_ratio);
    const bool stretches = aspect > 0.1 && aspect < 10 && std::abs(aspect - 1) > 0.01;
    return {static_cast<int>(std::lround(picture.width * (stretches ? aspect : 1))), picture.height};
}

} // namespace

FrameConverter::FrameConverter(std::string name, PixelAllocator allocator)
    : m_name(std::move(name))
    , m_allocator(std::move(allocator))
{
}

Frame FrameConverter::convert(const AVFrame& picture, const Presentation& presentation, const AVFrame* neighbour)
{
    Frame frame = convertPixels(picture, presentation.pixelAspect);
    if (presentation.scan != Scan::Progressive) {
        const Frame other = neighbour ? convertPixels(*neighbour, presentation.pixelAspect) : Frame();
        frame = deinterlaced(frame, other, presentation.scan == Scan::TopFieldFirst, m_allocator);
    }
    frame = oriented(frame, presentation.orientation, m_allocator);
    frame.gamma = gammaOf(picture.color_trc);
    return frame;
}

Frame FrameConverter::convertPixels(const AVFrame& picture, AVRational pixelAspect)
{
    const Size size = squareSize(picture, pixelAspect);
    checkFrameSize(size);
    const AVPixFmtDescriptor& format = formatOf(picture);
    const bool isYuv = format.nb_components > 2 && !(format.flags & AV_PIX_FMT_FLAG_RGB);
    if (format.comp[0].depth > 8 && !isYuv && !(format.flags & AV_PIX_FMT_FLAG_BAYER))
        return convertDeep(picture, size);
    if (format.flags & (AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_PAL | AV_PIX_FMT_FLAG_ALPHA)) {
        // So that transparency is treated as in stills.
        const AVFrame& rgb = scale(picture, size, AV_PIX_FMT_RGB32);
        return frameFromImage({rgb.data[0], size.width, size.height, rgb.linesize[0], QImage::Format_ARGB32},
                              m_allocator);
    }
    return convertPlanes(picture, size, isYuv ? PixelFormat::Yuv420 : PixelFormat::Gray);
}

Frame FrameConverter::convertPlanes(const AVFrame& picture, Size size, PixelFormat format)
{
    Frame frame;
    frame.size = size;
    frame.format = format;
    // Players take untagged high-definition video for BT.709.
    const AVColorSpace space = picture.colorspace;
    frame.yuv = {isFullRange(picture), space == AVCOL_SPC_BT709 || space == AVCOL_SPC_BT2020_NCL ||
                                           (space == AVCOL_SPC_UNSPECIFIED && size.height >= 720)};

    const AVPixelFormat target = format == PixelFormat::Gray ? AV_PIX_FMT_GRAY8 : AV_PIX_FMT_YUV420P;
    const bool fits = picture.format == target || picture.format == AV_PIX_FMT_YUVJ420P;
    const AVFrame& planes = fits && size.width == picture.width ? picture : scale(picture, size, target);
    const auto pixels = m_allocator(byteCount(size, format));
    av_image_copy_to_buffer(pixels.get(), static_cast<int>(byteCount(size, format)), planes.data, planes.linesize,
                            target, size.width, size.height, 1);
    frame.pixels = pixels;
    return frame;
}

/// Keeps the stream's own values, so that a black or white point means what it does in other programs.
Frame FrameConverter::convertDeep(const AVFrame& picture, Size size)
{
    const AVFrame& square =
        size.width == picture.width ? picture : scale(picture, size, static_cast<AVPixelFormat>(picture.format));
    const AVPixFmtDescriptor& format = formatOf(square);
    const bool isFloat = format.flags & AV_PIX_FMT_FLAG_FLOAT;
    if (isFloat && format.comp[0].depth != 32)
        throw InputError(m_name, "its half-precision samples cannot be read; convert it to 16-bit integers");
    const auto top = [&](int channel) { return isFloat ? 1 : std::ldexp(1.0F, format.comp[channel].depth) - 1; };

    DeepPicture deep;
    deep.size = size;
    deep.channels = format.nb_components;
    deep.nominal = {0, top(0)};
    float* samples = deep.allocate();
    std::vector<std::uint32_t> row(size.width);
    std::array<const std::uint8_t*, 4> planes{square.data[0], square.data[1], square.data[2], square.data[3]};
    for (int y = 0; y < size.height; ++y, samples += row.size() * deep.channels) {
        for (int channel = 0; channel < deep.channels; ++channel) {
            av_read_image_line2(row.data(), planes.data(), square.linesize, &format, 0, y, channel, size.width, 0,
                                sizeof(std::uint32_t));
            const float gain = channel == deep.colours() ? 1 / top(channel) : 1;
            for (std::size_t x = 0; x < row.size(); ++x)
                samples[x * deep.channels + channel] =
                    gain * (isFloat ? std::bit_cast<float>(row[x]) : static_cast<float>(row[x]));
        }
    }
    return unstretchedFrame(deep);
}

/// Into padded rows, which swscale's vectors need. YUV keeps its range.
const AVFrame& FrameConverter::scale(const AVFrame& picture, Size size, AVPixelFormat format)
{
    const Size from{picture.width, picture.height};
    const bool fullRange = isFullRange(picture);
    const std::tuple key{picture.format, fullRange, from, size};
    if (!m_scaler || key != m_scalerKey) {
        m_scaler.reset();
        m_scaled = av::allocatePicture(size.width, size.height, format);
        auto scaler = av::own(sws_alloc_context());
        for (const auto& [option, value] :
             std::initializer_list<std::pair<const char*, int>>{{"srcw", from.width},
                                                                {"srch", from.height},
                                                                {"src_format", picture.format},
                                                                {"src_range", fullRange},
                                                                {"dstw", size.width},
                                                                {"dsth", size.height},
                                                                {"dst_format", format},
                                                                {"dst_range", fullRange}})
            av_opt_set_int(scaler.get(), option, value, 0);
        if (sws_init_context(scaler.get(), nullptr, nullptr) < 0)
            throw InputError(m_name, "its pixel format cannot be converted; convert it to H.264");
        m_scaler = std::move(scaler);
        m_scalerKey = key;
    }
    sws_scale(m_scaler.get(), picture.data, picture.linesize, 0, from.height, m_scaled->data, m_scaled->linesize);
    return *m_scaled;
}

} // namespace houghscope
