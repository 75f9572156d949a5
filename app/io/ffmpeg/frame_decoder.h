#pragma once

#include "app/io/ffmpeg/frame_converter.h"

namespace houghscope {

/// Turns one stream's packets into pictures, and knows how they are to be shown.
class FrameDecoder {
public:
    /// Unless it is live, each core takes a frame, which delays the output by as many. Throws InputError and
    /// LimitError.
    FrameDecoder(const AVStream& stream, const std::string& name, bool isLive);
    /// For a camera: each packet gives its picture at once. Throws InputError.
    FrameDecoder(AVCodecID codec, const std::string& name);

    /// Null says that no more will come. False if the packet is damaged.
    bool send(const AVPacket* packet);
    /// 0 once picture() holds the next one; otherwise AVERROR(EAGAIN), AVERROR_EOF or what is wrong.
    int receive();
    void flush();
    /// Gives no picture until a key frame has been sent, as at the start.
    void awaitKeyFrame();

    const AVFrame& picture() const { return *m_picture; }
    bool hasPicture() const { return m_picture->buf[0]; }
    /// The picture that came before it, or null.
    const AVFrame* previous() const { return m_previous.get(); }
    Presentation presentation() const;

private:
    void open(AVCodecID id, const std::string& name);

    Presentation m_presentation;
    av::Ptr<AVCodecContext> m_codec;
    av::Ptr<AVFrame> m_picture = av::own(av_frame_alloc());
    av::Ptr<AVFrame> m_previous;
};

} // namespace houghscope
