#pragma once

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libswscale/swscale.h>
}

#include <memory>
#include <string>

class QIODevice;

/// Owners for FFmpeg's objects.
namespace houghscope::av {

struct Free {
    void operator()(AVCodecContext* codec) const { avcodec_free_context(&codec); }
    void operator()(AVFrame* frame) const { av_frame_free(&frame); }
    void operator()(AVPacket* packet) const { av_packet_free(&packet); }
    void operator()(SwsContext* scaler) const { sws_freeContext(scaler); }
    void operator()(AVIOContext* io) const;
    void operator()(AVFormatContext* format) const;
};

template <typename T>
using Ptr = std::unique_ptr<T, Free>;

/// Takes what an allocating function returned. Throws std::bad_alloc for null.
template <typename T>
Ptr<T> own(T* object)
{
    if (!object)
        throw std::bad_alloc();
    return Ptr<T>(object);
}

Ptr<AVFrame> allocatePicture(int width, int height, AVPixelFormat format);

/// Shares the pixels if they are counted, and otherwise copies them.
inline Ptr<AVFrame> clone(const AVFrame& picture)
{
    return own(av_frame_clone(&picture));
}

std::string errorText(int error);

/// Keeps FFmpeg off standard error, where its messages would name no file.
void silenceLog();

/// Sets `complained` whenever this demuxer logs an error at the end of its file. That is all that some make of a cut.
void watchEnding(AVFormatContext& format, bool& complained);

/// The index of the video in a pipe or from a camera, or an error. It reads ahead only if the header does not tell.
int findLiveVideo(AVFormatContext& format);

/// 25 if the stream does not say.
double framesPerSecond(const AVStream& stream);

/// Lets FFmpeg read or write a file that is already open, so that it never interprets a name.
Ptr<AVIOContext> wrapFile(QIODevice& file);

} // namespace houghscope::av
