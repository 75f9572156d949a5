#pragma once

#include "app/io/ffmpeg/frame_decoder.h"

#include <QString>

#include <chrono>
#include <stop_token>

namespace houghscope {

/// One connection to a camera, by RTSP or HTTP. Every wait has a limit and ends on `stop`. Throws InputError.
class NetworkStream {
public:
    NetworkStream(const QString& address, std::stop_token stop);
    NetworkStream(const NetworkStream&) = delete;
    NetworkStream& operator=(const NetworkStream&) = delete;
    ~NetworkStream();

    double framesPerSecond() const { return av::framesPerSecond(*m_stream); }
    /// Waits until the decoder holds the next picture that is whole.
    const FrameDecoder& next();

private:
    using Clock = std::chrono::steady_clock;

    void open(const QByteArray& url);
    void sendPacket();
    bool isOverdue() const { return Clock::now() > m_deadline; }
    [[noreturn]] void fail(int error) const;

    std::string m_name;
    std::stop_token m_stop;
    Clock::time_point m_deadline;
    bool m_hasDelivered = false;
    av::Ptr<AVFormatContext> m_format;
    const AVStream* m_stream = nullptr;
    std::unique_ptr<FrameDecoder> m_decoder;
    av::Ptr<AVPacket> m_packet = av::own(av_packet_alloc());
};

} // namespace houghscope
