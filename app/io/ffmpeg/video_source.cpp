#include "app/io/decoders.h"
#include "app/io/ffmpeg/frame_decoder.h"
#include "app/io/ffmpeg/video_file.h"

#include <QIODevice>

#include <algorithm>
#include <atomic>

namespace houghscope {
namespace {

/// Every frame's time, from a pass over the packets that decodes nothing.
struct Timeline {
    struct KeyFrame {
        std::int64_t shown = 0;
        std::int64_t decoded = 0;
    };

    std::vector<std::int64_t> times; ///< In the order shown.
    std::vector<KeyFrame> keyFrames; ///< None if the times do not tell frames apart; they must then be counted.
};

Timeline scanTimeline(const QString& path, const std::atomic<bool>& interrupted)
{
    VideoFile file(path);
    Timeline timeline;
    bool isOrdered = true;
    for (const AVPacket* packet = file.read(); packet && !interrupted; packet = file.read()) {
        isOrdered &= packet->pts != AV_NOPTS_VALUE;
        if (packet->flags & AV_PKT_FLAG_KEY) {
            isOrdered &= timeline.keyFrames.empty() || packet->pts > timeline.keyFrames.back().shown;
            timeline.keyFrames.push_back({packet->pts, packet->dts == AV_NOPTS_VALUE ? packet->pts : packet->dts});
        }
        // What comes before the first key frame cannot be decoded.
        const bool isShown = !timeline.keyFrames.empty() && !(packet->flags & AV_PKT_FLAG_DISCARD) &&
                             (!isOrdered || packet->pts >= timeline.keyFrames.front().shown);
        if (isShown)
            timeline.times.push_back(packet->pts);
    }
    std::ranges::sort(timeline.times);
    if (!isOrdered || std::ranges::adjacent_find(timeline.times) != timeline.times.end())
        timeline.keyFrames.clear();
    return timeline;
}

class VideoSource : public Source {
public:
    VideoSource(std::unique_ptr<VideoFile> file, const QString& path, const PixelAllocator& allocator)
        : m_path(path)
        , m_file(std::move(file))
        , m_decoder(m_file->stream(), path.toStdString(), m_file->isPipe())
        , m_converter(path.toStdString(), allocator)
    {
    }

    SourceInfo info() override
    {
        if (m_file->isPipe())
            return {SourceKind::Video, m_path, 0, m_file->framesPerSecond()};
        // A long file's count is rough until the first seek, so that it opens at once.
        constexpr std::int64_t quicklyScannedBytes = 100'000'000;
        const bool isCounted = m_timeline || m_file->bytes() < quicklyScannedBytes;
        const std::int64_t count = isCounted ? std::ssize(timeline().times) : 0;
        return {SourceKind::Video, m_path, count > 0 ? count : m_file->roughFrameCount(), m_file->framesPerSecond()};
    }

    void seek(std::int64_t index) override { m_wanted = std::max<std::int64_t>(index, 0); }
    void interrupt() override { m_interrupted = true; }

    std::optional<Frame> next() override
    {
        if (reachWanted()) {
            m_wanted = m_position;
            return namingLimits(m_path, [this] { return convert(); });
        }
        if (!m_interrupted && !std::exchange(m_endIsReported, true))
            reportBadEnd();
        return {};
    }

private:
    const Timeline& timeline()
    {
        if (!m_timeline)
            m_timeline = scanTimeline(m_path, m_interrupted);
        return *m_timeline;
    }

    bool isInterlaced() const { return m_decoder.presentation().scan != Scan::Progressive; }

    /// Leaves the wanted picture in the decoder, and in interlaced video also the one before it. False at the end.
    bool reachWanted()
    {
        if (m_wanted == m_position)
            return decode();
        if (m_wanted == m_position - 1 && m_decoder.hasPicture())
            return true;
        if (!decodeWanted())
            return false;
        if (m_wanted == 0 || !isInterlaced())
            return true;
        --m_wanted;
        return decodeWanted() && decode();
    }

    Frame convert()
    {
        const av::Ptr<AVFrame> picture = av::clone(m_decoder.picture());
        const Presentation presentation = m_decoder.presentation();
        const std::int64_t index = m_position - 1;
        const double time = seconds();
        // The first picture is compared with the second, which then waits in the decoder.
        const bool looksAhead = index == 0 && isInterlaced() && decode();
        const AVFrame* before = index > 0 ? m_decoder.previous() : nullptr;
        Frame frame = m_converter.convert(*picture, presentation, looksAhead ? &m_decoder.picture() : before);
        frame.source = m_file->isPipe() ? "-" : m_path.toStdString();
        frame.index = index;
        frame.timeSeconds = time;
        return frame;
    }

    /// Decodes the frame at m_position and moves past it. False at the end.
    bool decode()
    {
        while (!m_interrupted) {
            const int status = m_decoder.receive();
            if (status == 0) {
                m_isDamaged |= m_decoder.picture().decode_error_flags != 0;
                ++m_position;
                if (m_firstTime == AV_NOPTS_VALUE && !std::exchange(m_hasDecoded, true))
                    m_firstTime = m_decoder.picture().pts;
                return true;
            }
            if (status == AVERROR_EOF)
                break;
            if (status == AVERROR(EAGAIN) && m_decoder.send(m_file->read()))
                continue;
            // Each JPEG is a frame, and keeps its number. Other streams, if joined midway, begin with packets that
            // cannot be decoded.
            m_position += m_file->stream().codecpar->codec_id == AV_CODEC_ID_MJPEG;
            m_isDamaged |= m_position > 0;
        }
        return false;
    }

    bool decodeWanted()
    {
        m_endIsReported = false;
        if (m_position == 0 && m_wanted > 0)
            decode(); // Only the first picture may say which way is up.
        if (m_wanted > 0 && m_wanted != m_position && !timeline().keyFrames.empty()) {
            if (m_wanted >= std::ssize(timeline().times)) {
                m_endIsReported = true;
                return false;
            }
            if (jumpToWanted())
                return true;
            restart();
        } else if (m_wanted < m_position) {
            restart();
        }
        while (m_position < m_wanted && decode()) {
        }
        return decode();
    }

    /// Some formats land later than they were asked to, so this tries earlier and earlier key frames.
    bool jumpToWanted()
    {
        const auto& [times, keyFrames] = timeline();
        const std::int64_t time = times[m_wanted];
        m_firstTime = times.front();
        auto key = std::ranges::upper_bound(keyFrames, time, {}, &Timeline::KeyFrame::shown) - keyFrames.begin() - 1;
        const bool isOnTheWay = m_position < m_wanted && keyFrames[key].shown <= times[m_position];
        if (isOnTheWay && decodeUntil(time))
            return true;
        for (std::int64_t back = 1; key >= 0 && !m_interrupted; key -= back, back *= 2) {
            m_decoder.flush();
            // The first try is by the time shown, which MP4 and Matroska go by.
            if (m_file->seek(back == 1 ? keyFrames[key].shown : keyFrames[key].decoded) && decodeUntil(time))
                return true;
        }
        return false;
    }

    bool decodeUntil(std::int64_t time)
    {
        // Frames next to the key frame may refer to ones that were jumped over.
        const bool wasDamaged = m_isDamaged;
        bool decoded = decode();
        while (decoded && m_decoder.picture().pts < time)
            decoded = decode();
        m_isDamaged = wasDamaged;
        m_position = m_wanted + 1;
        return decoded && m_decoder.picture().pts == time;
    }

    void restart()
    {
        m_file = std::make_unique<VideoFile>(m_path);
        m_decoder.flush();
        m_position = 0;
    }

    double seconds() const
    {
        const std::int64_t time = m_decoder.picture().pts;
        if (time == AV_NOPTS_VALUE || m_firstTime == AV_NOPTS_VALUE)
            return static_cast<double>(m_position - 1) / m_file->framesPerSecond();
        return (static_cast<double>(time) - static_cast<double>(m_firstTime)) * av_q2d(m_file->stream().time_base);
    }

    void reportBadEnd() const
    {
        const std::string name = m_path.toStdString();
        if (m_position > 0 && m_file->isFollowed())
            throw InputError(name, "a file follows the video, which must be the last in a pipe; give that by its name");
        if (m_file->isCutShort())
            throw InputError(name,
                             "the video is cut short after " + std::to_string(m_position) + " frames; copy it again");
        if (m_isDamaged || m_position == 0)
            throw InputError(name, "the video is damaged or cut short, so frames are wrong or missing; copy it again");
    }

    QString m_path;
    std::unique_ptr<VideoFile> m_file;
    FrameDecoder m_decoder;
    FrameConverter m_converter;
    std::optional<Timeline> m_timeline;
    std::int64_t m_position = 0; ///< The frame that the decoder gives next.
    std::int64_t m_wanted = 0;
    std::int64_t m_firstTime = AV_NOPTS_VALUE;
    bool m_hasDecoded = false;
    bool m_isDamaged = false;
    bool m_endIsReported = false;
    std::atomic<bool> m_interrupted = false;
};

} // namespace

std::unique_ptr<Source> openVideo(const QString& path, const PixelAllocator& allocator)
{
    return namingLimits(
        path, [&] { return std::make_unique<VideoSource>(std::make_unique<VideoFile>(path), path, allocator); });
}

std::unique_ptr<Source> openPipedVideo(std::unique_ptr<QIODevice> pipe, const QString& name,
                                       const PixelAllocator& allocator)
{
    return namingLimits(name, [&] {
        return std::make_unique<VideoSource>(std::make_unique<VideoFile>(std::move(pipe), name), name, allocator);
    });
}

} // namespace houghscope
