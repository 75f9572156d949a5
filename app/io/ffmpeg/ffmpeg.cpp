#include "app/io/ffmpeg/ffmpeg.h"

#include <QIODevice>

#include <array>
#include <mutex>

namespace houghscope::av {
namespace {

using WrittenBytes = std::conditional_t<(LIBAVFORMAT_VERSION_MAJOR < 61), std::uint8_t*, const std::uint8_t*>;

void noteLog(void* context, int level, const char* /*text*/, va_list /*arguments*/)
{
    if (level > AV_LOG_ERROR || !context || *static_cast<const AVClass**>(context) != avformat_get_class())
        return;
    const auto* format = static_cast<const AVFormatContext*>(context);
    if (format->opaque && format->pb && format->pb->eof_reached)
        *static_cast<bool*>(format->opaque) = true;
}

int readFile(void* file, std::uint8_t* bytes, int size)
{
    const qint64 count = static_cast<QIODevice*>(file)->read(reinterpret_cast<char*>(bytes), size);
    if (count < 0)
        return AVERROR(EIO);
    return count == 0 ? AVERROR_EOF : static_cast<int>(count);
}

int writeFile(void* file, WrittenBytes bytes, int size)
{
    // A write that fills the disk is merely short; the next one gives the reason.
    for (qint64 done = 0; done < size;) {
        const qint64 count =
            static_cast<QIODevice*>(file)->write(reinterpret_cast<const char*>(bytes) + done, size - done);
        if (count <= 0)
            return AVERROR(EIO);
        done += count;
    }
    return size;
}

std::int64_t seekFile(void* opaque, std::int64_t offset, int whence)
{
    auto* file = static_cast<QIODevice*>(opaque);
    if (whence == AVSEEK_SIZE)
        return file->size();
    // FFmpeg makes relative seeks absolute before it calls this.
    return (whence & ~AVSEEK_FORCE) == SEEK_SET && offset >= 0 && file->seek(offset) ? offset : AVERROR(EINVAL);
}

} // namespace

void Free::operator()(AVIOContext* io) const
{
    av_free(io->buffer);
    avio_context_free(&io);
}

void Free::operator()(AVFormatContext* format) const
{
    if (format->iformat)
        avformat_close_input(&format);
    else
        avformat_free_context(format);
}

Ptr<AVFrame> allocatePicture(int width, int height, AVPixelFormat format)
{
    auto picture = own(av_frame_alloc());
    picture->width = width;
    picture->height = height;
    picture->format = format;
    if (av_frame_get_buffer(picture.get(), 0) < 0)
        throw std::bad_alloc();
    return picture;
}

std::string errorText(int error)
{
    std::array<char, AV_ERROR_MAX_STRING_SIZE> text{};
    return av_make_error_string(text.data(), text.size(), error);
}

void silenceLog()
{
    static std::once_flag once;
    std::call_once(once, av_log_set_callback, noteLog);
}

void watchEnding(AVFormatContext& format, bool& complained)
{
    silenceLog();
    format.opaque = &complained;
}

int findLiveVideo(AVFormatContext& format)
{
    const auto find = [&] { return av_find_best_stream(&format, AVMEDIA_TYPE_VIDEO, -1, -1, nullptr, 0); };
    if (const int index = find(); index >= 0 && format.streams[index]->codecpar->codec_id != AV_CODEC_ID_NONE)
        return index;
    format.max_analyze_duration = AV_TIME_BASE / 2;
    const int status = avformat_find_stream_info(&format, nullptr);
    return status < 0 ? status : find();
}

double framesPerSecond(const AVStream& stream)
{
    for (const AVRational rate : {stream.avg_frame_rate, stream.r_frame_rate}) {
        if (rate.num > 0 && rate.den > 0)
            return av_q2d(rate);
    }
    return 25;
}

Ptr<AVIOContext> wrapFile(QIODevice& file)
{
    constexpr int bufferSize = 1 << 16;
    auto* buffer = static_cast<std::uint8_t*>(av_malloc(bufferSize));
    return own(buffer ? avio_alloc_context(buffer, bufferSize, file.isWritable(), &file, readFile, writeFile,
                                           file.isSequential() ? nullptr : seekFile)
                      : nullptr);
}

} // namespace houghscope::av
