#pragma once

#include "app/io/ffmpeg/ffmpeg.h"
#include "app/io/orientation.h"

#include <tuple>

namespace houghscope {

/// Turns one stream's packets into upright frames with square pixels. Grey stays grey, and YUV stays YUV.
class FrameDecoder {
public:
    /// 0 threads takes one for each core, and delays the output by as many frames. Throws InputError and LimitError.
    FrameDecoder(const AVStream& stream, int threads, const std::string& name, PixelAllocator allocator);

    /// Null says that no more will come. False if the packet is damaged.
    bool send(const AVPacket* packet);
    /// 0 once picture() holds the next one; otherwise AVERROR(EAGAIN), AVERROR_EOF or what is wrong.
    int receive();
    void flush();

    const AVFrame& picture() const { return *m_picture; }
    /// The picture as a frame, with no source, index or time yet.
    Frame convert();

    void mirror() { m_orientation.flipX = !m_orientation.flipX; }

private:
    Size squareSize() const;
    Frame convertPlanes(Size size, PixelFormat format);
    Frame convertThroughImage(Size size, bool isDeepGray);
    const AVFrame& scale(Size size, AVPixelFormat format);

    std::string m_name;
    PixelAllocator m_allocator;
    Orientation m_orientation;
    AVRational m_pixelAspect;
    av::Ptr<AVCodecContext> m_codec;
    av::Ptr<AVFrame> m_picture = av::own(av_frame_alloc());
    av::Ptr<SwsContext> m_scaler;
    av::Ptr<AVFrame> m_scaled;
    std::tuple<int, bool, Size, Size> m_scalerKey;
};

} // namespace houghscope
