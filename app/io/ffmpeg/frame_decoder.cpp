#include "app/io/ffmpeg/frame_decoder.h"

#include "app/io/errors.h"
#include "app/io/picture.h"

extern "C" {
#include <libavutil/imgutils.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>
}

#include <cmath>

namespace houghscope {
namespace {

Orientation displayOrientation(const AVStream& stream)
{
#if LIBAVFORMAT_VERSION_MAJOR < 61
    const void* data = av_stream_get_side_data(&stream, AV_PKT_DATA_DISPLAYMATRIX, nullptr);
#else
    const AVPacketSideData* side = av_packet_side_data_get(
        stream.codecpar->coded_side_data, stream.codecpar->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
    const void* data = side ? side->data : nullptr;
#endif
    if (!data)
        return {};
    // The matrix shows (x, y) at (m0 x + m3 y, m1 x + m4 y).
    const auto* m = static_cast<const std::int32_t*>(data);
    const bool transpose = std::llabs(m[1]) > std::llabs(m[0]);
    return {transpose, m[transpose ? 3 : 0] < 0, m[transpose ? 1 : 4] < 0};
}

bool isFullRange(const AVFrame& picture)
{
    const std::string_view name = av_get_pix_fmt_name(static_cast<AVPixelFormat>(picture.format));
    return picture.color_range == AVCOL_RANGE_JPEG || name.starts_with("yuvj") || name.starts_with("gray");
}

} // namespace

FrameDecoder::FrameDecoder(const AVStream& stream, int threads, const std::string& name, PixelAllocator allocator)
    : m_name(name)
    , m_allocator(std::move(allocator))
    , m_orientation(displayOrientation(stream))
    , m_pixelAspect(stream.sample_aspect_ratio)
{
    const AVCodecParameters& format = *stream.codecpar;
    if (format.width > 0 && format.height > 0)
        checkFrameSize({format.width, format.height});
    const AVCodec* codec = avcodec_find_decoder(format.codec_id);
    m_codec = av::own(avcodec_alloc_context3(codec));
    avcodec_parameters_to_context(m_codec.get(), &format);
    m_codec->pkt_timebase = stream.time_base;
    m_codec->thread_count = threads;
    m_codec->max_pixels = maxFramePixels;
    if (!codec || avcodec_open2(m_codec.get(), codec, nullptr) < 0)
        throw InputError(name, std::string("its video (") + avcodec_get_name(format.codec_id) +
                                   ") cannot be decoded; convert it to H.264");
}

bool FrameDecoder::send(const AVPacket* packet)
{
    const int status = avcodec_send_packet(m_codec.get(), packet);
    return status >= 0 || status == AVERROR_EOF;
}

int FrameDecoder::receive()
{
    return avcodec_receive_frame(m_codec.get(), m_picture.get());
}

void FrameDecoder::flush()
{
    avcodec_flush_buffers(m_codec.get());
}

/// Circles would be ovals in the wide or narrow pixels of DV and HDV.
Size FrameDecoder::squareSize() const
{
    const double aspect = av_q2d(m_pixelAspect.num > 0 ? m_pixelAspect : m_picture->sample_aspect_ratio);
    const bool stretches = aspect > 0.1 && aspect < 10 && std::abs(aspect - 1) > 0.01;
    return {static_cast<int>(std::lround(m_picture->width * (stretches ? aspect : 1))), m_picture->height};
}

Frame FrameDecoder::convert()
{
    const Size size = squareSize();
    checkFrameSize(size);
    const AVPixFmtDescriptor& format = *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(m_picture->format));
    constexpr auto imageFlags = AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_PAL | AV_PIX_FMT_FLAG_ALPHA;
    Frame frame;
    if (format.flags & imageFlags)
        frame = convertThroughImage(size, false);
    else if (format.nb_components > 1)
        frame = convertPlanes(size, PixelFormat::Yuv420);
    else
        frame = format.comp[0].depth == 16 ? convertThroughImage(size, true) : convertPlanes(size, PixelFormat::Gray);
    return oriented(frame, m_orientation, m_allocator);
}

Frame FrameDecoder::convertPlanes(Size size, PixelFormat format)
{
    Frame frame;
    frame.size = size;
    frame.format = format;
    // Players take untagged high-definition video for BT.709.
    const AVColorSpace space = m_picture->colorspace;
    frame.yuv = {isFullRange(*m_picture), space == AVCOL_SPC_BT709 || space == AVCOL_SPC_BT2020_NCL ||
                                              (space == AVCOL_SPC_UNSPECIFIED && size.height >= 720)};

    const AVPixelFormat target = format == PixelFormat::Gray ? AV_PIX_FMT_GRAY8 : AV_PIX_FMT_YUV420P;
    const bool fits = m_picture->format == target || m_picture->format == AV_PIX_FMT_YUVJ420P;
    const AVFrame& planes = fits && size.width == m_picture->width ? *m_picture : scale(size, target);
    const auto pixels = m_allocator(byteCount(size, format));
    av_image_copy_to_buffer(pixels.get(), static_cast<int>(byteCount(size, format)), planes.data, planes.linesize,
                            target, size.width, size.height, 1);
    frame.pixels = pixels;
    return frame;
}

/// So that transparency and deep samples are treated as in stills.
Frame FrameDecoder::convertThroughImage(Size size, bool isDeepGray)
{
    const AVFrame& scaled = scale(size, isDeepGray ? AV_PIX_FMT_GRAY16 : AV_PIX_FMT_RGB32);
    const QImage image(scaled.data[0], size.width, size.height, scaled.linesize[0],
                       isDeepGray ? QImage::Format_Grayscale16 : QImage::Format_ARGB32);
    return frameFromImage(image, m_allocator);
}

/// Into padded rows, which swscale's vectors need. YUV keeps its range.
const AVFrame& FrameDecoder::scale(Size size, AVPixelFormat format)
{
    const Size from{m_picture->width, m_picture->height};
    const bool fullRange = isFullRange(*m_picture);
    const std::tuple key{m_picture->format, fullRange, from, size};
    if (!m_scaler || key != m_scalerKey) {
        m_scaled = av::allocatePicture(size.width, size.height, format);
        auto scaler = av::own(sws_alloc_context());
        for (const auto& [option, value] :
             std::initializer_list<std::pair<const char*, int>>{{"srcw", from.width},
                                                                {"srch", from.height},
                                                                {"src_format", m_picture->format},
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
    sws_scale(m_scaler.get(), m_picture->data, m_picture->linesize, 0, from.height, m_scaled->data, m_scaled->linesize);
    return *m_scaled;
}

} // namespace houghscope
