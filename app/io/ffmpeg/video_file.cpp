#include "app/io/ffmpeg/video_file.h"

#include "app/io/files.h"
#include "app/io/pipe/streamed_input.h"
#include "core/frame.h"

#include <QFile>

#include <algorithm>
#include <cmath>
#include <span>

namespace houghscope {
namespace {

/// Containers that hold their own pictures. Playlists and lists of files are not among them.
constexpr const char* containers =
    "apng,asf,avi,cine,dv,flv,h264,hevc,ivf,jpeg_pipe,m4v,matroska,mjpeg,mov,mpeg,mpegts,"
    "mpegvideo,mxf,nut,obu,ogg,ser,yuv4mpegpipe";

int refuseToOpen(AVFormatContext* /*format*/, AVIOContext** /*io*/, const char* /*url*/, int /*flags*/,
                 AVDictionary** /*options*/)
{
    return AVERROR(EPERM);
}

} // namespace

VideoFile::VideoFile(const QString& path)
    : VideoFile(openLocalFile(path), path)
{
}

VideoFile::VideoFile(std::unique_ptr<QIODevice> file, const QString& name)
    : m_file(std::move(file))
    , m_pipe(dynamic_cast<StreamedInput*>(m_file.get()))
    , m_io(av::wrapFile(*m_file))
{
    open(name);
    // The search for details decodes a frame, so a size in the header is checked first.
    for (const AVStream* stream : std::span(m_format->streams, m_format->nb_streams)) {
        if (const Size size{stream->codecpar->width, stream->codecpar->height}; size.width > 0 && size.height > 0)
            checkFrameSize(size);
    }
    const int index = findVideo();
    if (index < 0 || m_format->streams[index]->disposition & AV_DISPOSITION_ATTACHED_PIC)
        throw InputError(name.toStdString(), "there is no video in this file");
    m_stream = m_format->streams[index];
}

VideoFile::~VideoFile() = default;

void VideoFile::open(const QString& path)
{
    AVFormatContext* format = av::own(avformat_alloc_context()).release();
    format->pb = m_io.get();
    format->io_open = refuseToOpen;
    format->format_whitelist = av_strdup(containers);
    format->protocol_whitelist = av_strdup("none");
    av::watchEnding(*format, m_endedBadly);
    // With no name to go by, FFmpeg goes by the contents.
    if (avformat_open_input(&format, "", nullptr, nullptr) >= 0) {
        m_format.reset(format);
        return;
    }
    if (isPipe())
        throw InputError(path.toStdString(), "not pictures or a video that can be read; raw pixels need a header, as "
                                             "ffmpeg's -f nut or -f yuv4mpegpipe give them");
    throw InputError(path.toStdString(), "not a picture or video that can be read; it may be damaged, cut short or a "
                                         "playlist. PNG, JPEG, TIFF, MP4 and most others work");
}

int VideoFile::findVideo()
{
    if (isPipe())
        return av::findLiveVideo(*m_format);
    const int status = avformat_find_stream_info(m_format.get(), nullptr);
    return status < 0 ? status : av_find_best_stream(m_format.get(), AVMEDIA_TYPE_VIDEO, -1, -1, nullptr, 0);
}

bool VideoFile::isPipe() const
{
    return m_pipe != nullptr;
}

std::int64_t VideoFile::bytes() const
{
    return m_file->size();
}

double VideoFile::declaredSeconds() const
{
    return m_format->duration > 0 ? static_cast<double>(m_format->duration) / AV_TIME_BASE : 0;
}

std::int64_t VideoFile::roughFrameCount() const
{
    return m_stream->nb_frames > 0 ? m_stream->nb_frames
                                   : std::llround(std::clamp(declaredSeconds() * framesPerSecond(), 1.0, 1e12));
}

const AVPacket* VideoFile::read()
{
    while (true) {
        av_packet_unref(m_packet.get());
        if (const int status = av_read_frame(m_format.get(), m_packet.get()); status < 0) {
            m_endedBadly |= status != AVERROR_EOF;
            return nullptr;
        }
        const AVPacket& packet = *m_packet;
        m_lastByte = packet.pos + packet.size;
        // A packet that does not say where it lies is among what has been read.
        if (m_pipe && !(packet.flags & AV_PKT_FLAG_CORRUPT))
            m_pipe->markVideoUpTo(packet.pos < 0 ? bytes() : m_lastByte);
        if (const std::int64_t start = std::max(packet.pts, packet.dts); start != AV_NOPTS_VALUE) {
            const double end = static_cast<double>(start) + static_cast<double>(packet.duration);
            m_lastSeconds = std::max(m_lastSeconds, end * av_q2d(m_format->streams[packet.stream_index]->time_base));
        }
        // Transport streams also flag the harmless joins between recordings.
        if (packet.flags & AV_PKT_FLAG_CORRUPT && avio_feof(m_io.get()) && !isFormat("mpegts")) {
            m_endedBadly = true;
        } else if (packet.stream_index == m_stream->index && (!m_wantsKeyFrame || packet.flags & AV_PKT_FLAG_KEY)) {
            m_wantsKeyFrame = false;
            return &packet;
        }
    }
}

bool VideoFile::seek(std::int64_t timestamp)
{
    m_wantsKeyFrame = true;
    return av_seek_frame(m_format.get(), m_stream->index, timestamp, AVSEEK_FLAG_BACKWARD) >= 0;
}

bool VideoFile::isFormat(std::string_view name) const
{
    return m_format->iformat->name == name;
}

bool VideoFile::isFollowed() const
{
    return m_pipe && m_pipe->hasFileAfterVideo();
}

/// A cut file ends in a plain end of file, so each container needs its own evidence.
bool VideoFile::isCutShort() const
{
    if (m_endedBadly)
        return true;
    if (isFormat("mpegts")) // Packets have one of three sizes.
        return bytes() % 188 != 0 && bytes() % 192 != 0 && bytes() % 204 != 0;
    if (isFormat("yuv4mpegpipe"))
        return m_lastByte + 64 < bytes();
    if (isPipe()) // Its header was written before its length was known.
        return false;
    if (isFormat("avi")) // FFmpeg shortens the duration to suit the file's size, but keeps the count.
        return m_lastSeconds < static_cast<double>(m_stream->nb_frames - 4) * av_q2d(m_stream->time_base) - 0.1;
    if (const int entries = avformat_index_get_entries_count(m_stream); entries > 0) {
        const AVIndexEntry& last = *avformat_index_get_entry(m_stream, entries - 1);
        if (last.pos + last.size > bytes())
            return true;
    }
    // The last frame of a video with a variable rate may be shown for long.
    const bool isDeclared = m_format->duration_estimation_method == AVFMT_DURATION_FROM_STREAM;
    const bool isIndexed = std::string_view(m_format->iformat->name).starts_with("mov,");
    return isDeclared && !isIndexed && m_lastSeconds < declaredSeconds() - std::max(0.5, 3 / framesPerSecond());
}

} // namespace houghscope
