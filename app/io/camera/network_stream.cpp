#include "app/io/camera/network_stream.h"

#include "app/io/address.h"
#include "app/io/errors.h"

namespace houghscope {
namespace {

using namespace std::chrono_literals;

constexpr auto openingTime = 10s; // The first picture must wait for a key frame.
constexpr auto silenceTime = 4s;
constexpr auto goodbyeTime = 200ms;

} // namespace

NetworkStream::NetworkStream(const QString& address, std::stop_token stop)
    : m_name(withoutPassword(address).toStdString())
    , m_stop(std::move(stop))
    , m_deadline(Clock::now() + openingTime)
{
    open(encodedAddress(address));
    const int index = av::findLiveVideo(*m_format);
    if (index < 0)
        fail(index);
    m_stream = m_format->streams[index];
    m_decoder = std::make_unique<FrameDecoder>(*m_stream, m_name, true);
}

NetworkStream::~NetworkStream()
{
    // Time for RTSP's goodbye, without which a camera holds one of its few sessions open.
    m_stop = {};
    m_deadline = Clock::now() + goodbyeTime;
}

void NetworkStream::open(const QByteArray& url)
{
    if (!url.startsWith("rtsp://") && !url.startsWith("http://"))
        throw CameraError(CameraFault::Unsupported, m_name, "a camera's address begins with rtsp:// or http://");
    av::silenceLog();
    AVFormatContext* format = av::own(avformat_alloc_context()).release();
    format->interrupt_callback.opaque = this;
    format->interrupt_callback.callback = [](void* self) -> int {
        const auto& stream = *static_cast<const NetworkStream*>(self);
        return stream.m_stop.stop_requested() || stream.isOverdue();
    };
    // Whatever the camera answers, no file and no playlist is opened.
    format->protocol_whitelist = av_strdup("http,rtp,tcp,udp");
    format->format_whitelist = av_strdup("rtsp,mpjpeg,mjpeg,jpeg_pipe,mpegts,flv,matroska,h264,hevc");
    AVDictionary* options = nullptr;
    av_dict_set(&options, "rtsp_flags", "prefer_tcp", 0); // UDP loses packets, which smears the picture.
    av_dict_set(&options, "allowed_media_types", "video", 0);
    av_dict_set(&options, "http_proxy", "", 0); // A proxy would not reach the camera, but would see its password.
    av_dict_set(&options, "seekable", "0", 0);
    const int status = avformat_open_input(&format, url.constData(), nullptr, &options);
    av_dict_free(&options);
    if (status < 0)
        fail(status);
    m_format.reset(format);
}

const FrameDecoder& NetworkStream::next()
{
    if (m_hasDelivered)
        m_deadline = Clock::now() + silenceTime;
    while (true) {
        const int status = m_decoder->receive();
        if (status == 0 && m_decoder->picture().decode_error_flags == 0)
            break;
        if (status != 0)
            sendPacket();
    }
    m_hasDelivered = true;
    return *m_decoder;
}

void NetworkStream::sendPacket()
{
    av_packet_unref(m_packet.get());
    const int status = av_read_frame(m_format.get(), m_packet.get());
    if (status < 0 || m_stop.stop_requested() || isOverdue())
        fail(status);
    if (m_packet->stream_index != m_stream->index)
        return;
    if (m_packet->flags & AV_PKT_FLAG_CORRUPT)
        m_decoder->awaitKeyFrame();
    else
        m_decoder->send(m_packet.get());
}

void NetworkStream::fail(int error) const
{
    using enum CameraFault;
    if (isOverdue() && m_hasDelivered)
        throw CameraError(Stalled, m_name, "it has stalled and sends no pictures; check the camera and the network");
    if (isOverdue())
        throw CameraError(Stalled, m_name,
                          "no picture came in " + std::to_string(openingTime.count()) +
                              " seconds; check the address and the network");
    if (m_hasDelivered)
        throw CameraError(Unplugged, m_name, "the connection was cut; check the camera and the network");
    switch (error) {
    case AVERROR_HTTP_UNAUTHORIZED:
    case AVERROR_HTTP_FORBIDDEN:
        throw CameraError(NoPermission, m_name, "it refused the login; check the user's name and the password");
    case AVERROR_HTTP_NOT_FOUND:
        throw CameraError(Missing, m_name, "it has no stream at this path; look that up in the camera's manual");
    case AVERROR_INVALIDDATA:
    case AVERROR_STREAM_NOT_FOUND:
    case AVERROR(EINVAL):
        throw CameraError(Unsupported, m_name,
                          "this is not a video stream; give the address of the stream, not that of the camera's page");
    default:
        throw CameraError(Missing, m_name,
                          "it cannot be reached (" + av::errorText(error) + "); check the address and the network");
    }
}

} // namespace houghscope
