#pragma once

#include "app/io/ffmpeg/ffmpeg.h"

#include <QString>

class QIODevice;

namespace houghscope {

class StreamedInput;

/// The video packets of one local file or pipe. It opens nothing else, whatever the file's name or contents.
class VideoFile {
public:
    /// Throws InputError or LimitError.
    explicit VideoFile(const QString& path);
    VideoFile(std::unique_ptr<QIODevice> file, const QString& name);
    VideoFile(const VideoFile&) = delete;
    VideoFile& operator=(const VideoFile&) = delete;
    ~VideoFile();

    const AVStream& stream() const { return *m_stream; }
    bool isPipe() const;
    /// For a pipe, so far.
    std::int64_t bytes() const;
    double framesPerSecond() const { return av::framesPerSecond(*m_stream); }
    /// As the header claims, or from the duration.
    std::int64_t roughFrameCount() const;

    /// Null at the end. The packet lasts until the next call.
    const AVPacket* read();
    /// To a key frame that should be at or before this time, which not every format manages.
    bool seek(std::int64_t timestamp);

    /// Whether the end that read() came to is not the end that was written.
    bool isCutShort() const;
    /// Whether a pipe has another file after that end.
    bool isFollowed() const;

private:
    void open(const QString& path);
    int findVideo();
    double declaredSeconds() const;
    bool isFormat(std::string_view name) const;

    std::unique_ptr<QIODevice> m_file;
    StreamedInput* m_pipe; ///< The same, or null.
    av::Ptr<AVIOContext> m_io;
    av::Ptr<AVFormatContext> m_format;
    av::Ptr<AVPacket> m_packet = av::own(av_packet_alloc());
    AVStream* m_stream = nullptr;
    bool m_endedBadly = false;
    bool m_wantsKeyFrame = false;
    double m_lastSeconds = 0;    ///< The furthest that any stream has reached.
    std::int64_t m_lastByte = 0; ///< The end of the last packet.
};

} // namespace houghscope
