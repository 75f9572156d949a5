#include "app/io/ffmpeg/frame_decoder.h"

#include "app/io/errors.h"

#include <cmath>

namespace houghscope {
namespace {

/// The matrix shows (x, y) at (m0 x + m3 y, m1 x + m4 y).
Orientation orientationOf(const void* displayMatrix)
{
    const auto* m = static_cast<const std::int32_t*>(displayMatrix);
    const bool transpose = std::llabs(m[1]) > std::llabs(m[0]);
    return {transpose, m[transpose ? 3 : 0] < 0, m[transpose ? 1 : 4] < 0};
}

Orientation orientationOf(const AVStream& stream)
{
#if LIBAVFORMAT_VERSION_MAJOR < 61
    const void* data = av_stream_get_side_data(&stream, AV_PKT_DATA_DISPLAYMATRIX, nullptr);
#else
    const AVPacketSideData* side = av_packet_side_data_get(
        stream.codecpar->coded_side_data, stream.codecpar->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
    const void* data = side ? side->data : nullptr;
#endif
    return data ? orientationOf(data) : Orientation{};
}

Scan scanOf(AVFieldOrder order)
{
    if (order == AV_FIELD_TT || order == AV_FIELD_TB)
        return Scan::TopFieldFirst;
    return order == AV_FIELD_BB || order == AV_FIELD_BT ? Scan::BottomFieldFirst : Scan::Progressive;
}

Scan scanOf(const AVFrame& picture)
{
#ifdef AV_FRAME_FLAG_INTERLACED
    const bool isInterlaced = picture.flags & AV_FRAME_FLAG_INTERLACED;
    const bool isTopFirst = picture.flags & AV_FRAME_FLAG_TOP_FIELD_FIRST;
#else
    const bool isInterlaced = picture.interlaced_frame;
    const bool isTopFirst = picture.top_field_first;
#endif
    if (!isInterlaced)
        return Scan::Progressive;
    return isTopFirst ? Scan::TopFieldFirst : Scan::BottomFieldFirst;
}

av::Ptr<AVCodecContext> allocateCodec(AVCodecID id)
{
    return av::own(avcodec_alloc_context3(avcodec_find_decoder(id)));
}

} // namespace

FrameDecoder::FrameDecoder(const AVStream& stream, const std::string& name, bool isLive)
    : m_presentation{orientationOf(stream), stream.sample_aspect_ratio, scanOf(stream.codecpar->field_order)}
    , m_codec(allocateCodec(stream.codecpar->codec_id))
{
    const AVCodecParameters& format = *stream.codecpar;
    if (format.width > 0 && format.height > 0)
        checkFrameSize({format.width, format.height});
    avcodec_parameters_to_context(m_codec.get(), &format);
    m_codec->pkt_timebase = stream.time_base;
    m_codec->thread_count = 0;
    if (isLive)
        m_codec->thread_type = FF_THREAD_SLICE;
    open(format.codec_id, name);
}

FrameDecoder::FrameDecoder(AVCodecID codec, const std::string& name)
    : m_codec(allocateCodec(codec))
{
    m_codec->thread_count = 1;
    open(codec, name);
}

void FrameDecoder::open(AVCodecID id, const std::string& name)
{
    av::silenceLog();
    m_codec->max_pixels = maxFramePixels;
    // What a short JPEG lacks would otherwise be left as an earlier picture had it.
    if (id == AV_CODEC_ID_MJPEG)
        m_codec->err_recognition |= AV_EF_EXPLODE;
    awaitKeyFrame();
    if (!m_codec->codec || avcodec_open2(m_codec.get(), m_codec->codec, nullptr) < 0)
        throw InputError(name, std::string("its video (") + avcodec_get_name(id) +
                                   ") cannot be decoded; convert it to H.264");
}

void FrameDecoder::awaitKeyFrame()
{
    // Most decoders put grey in place of a picture that they never got. That of H.264 waits by itself, and also copes
    // with streams that refresh gradually and have no key frames.
    if (m_codec->codec_id != AV_CODEC_ID_H264)
        m_codec->skip_frame = AVDISCARD_NONKEY;
}

bool FrameDecoder::send(const AVPacket* packet)
{
    if (packet && packet->flags & AV_PKT_FLAG_KEY)
        m_codec->skip_frame = AVDISCARD_DEFAULT;
    const int status = avcodec_send_packet(m_codec.get(), packet);
    return status >= 0 || status == AVERROR_EOF;
}

int FrameDecoder::receive()
{
    if (hasPicture())
        m_previous = av::clone(*m_picture);
    const int status = avcodec_receive_frame(m_codec.get(), m_picture.get());
    if (status == 0) // Some containers mark no key frames.
        m_codec->skip_frame = AVDISCARD_DEFAULT;
    // An SEI message holds for the pictures after its own, which FFmpeg does not mark.
    if (const AVFrameSideData* side = av_frame_get_side_data(m_picture.get(), AV_FRAME_DATA_DISPLAYMATRIX))
        m_presentation.orientation = orientationOf(side->data);
    return status;
}

void FrameDecoder::flush()
{
    avcodec_flush_buffers(m_codec.get());
    av_frame_unref(m_picture.get());
    m_previous.reset();
    awaitKeyFrame();
}

Presentation FrameDecoder::presentation() const
{
    // Some codecs leave it to the container.
    Presentation presentation = m_presentation;
    if (const Scan scan = scanOf(*m_picture); scan != Scan::Progressive)
        presentation.scan = scan;
    return presentation;
}

} // namespace houghscope
