#include "app/io/recorder.h"

#include "app/io/ffmpeg/ffmpeg.h"
#include "app/io/files.h"

extern "C" {
#include <libavutil/opt.h>
}

#include <QFileDevice>
#include <QImage>
#include <QPainter>

#include <array>
#include <cmath>

namespace houghscope {

class Recorder::Encoder {
public:
    Encoder(const QString& path, double framesPerSecond)
        : m_path(path)
        , m_file(path)
        , m_framesPerSecond(framesPerSecond > 0 ? std::clamp(framesPerSecond, 0.01, 1000.0) : 5)
    {
        av::silenceLog();
    }

    void write(const QImage& picture, double timeSeconds)
    {
        if (!m_format)
            start(picture.size());
        const QImage image = fitted(picture);
        check(av_frame_make_writable(m_picture.get()));
        const std::array<const std::uint8_t*, 4> planes{image.constBits()};
        const std::array<int, 4> strides{static_cast<int>(image.bytesPerLine())};
        sws_scale(m_scaler.get(), planes.data(), strides.data(), 0, image.height(), m_picture->data,
                  m_picture->linesize);

        const double step = timeSeconds - m_lastSeconds.value_or(timeSeconds);
        // Matroska cannot tell apart frames within a millisecond.
        m_elapsed += m_lastSeconds ? std::max(step > 0 ? step : 1 / m_framesPerSecond, 0.001) : 0;
        m_lastSeconds = timeSeconds;
        m_picture->pts = std::llround(m_elapsed * ticksPerSecond);
        encode(m_picture.get());
    }

    /// The whole file, yet to be committed; null without a picture.
    OutputFile* close()
    {
        if (!m_lastSeconds)
            return nullptr;
        encode(nullptr);
        check(av_write_trailer(m_format.get()));
        return &m_file;
    }

private:
    static constexpr int ticksPerSecond = 60'000;

    void check(int status)
    {
        if (status >= 0)
            return;
        const QFileDevice& device = m_file.device();
        const std::string cause = device.error() ? device.errorString().toStdString() : av::errorText(status);
        throw OutputError(m_path.toStdString(), "cannot be recorded: " + cause);
    }

    void start(QSize size)
    {
        AVFormatContext* format = nullptr;
        const QByteArray name = "video" + m_path.right(4).toUtf8();
        check(avformat_alloc_output_context2(&format, nullptr, nullptr, name.constData()));
        av::Ptr<AVFormatContext> owned(format);
        m_io = av::wrapFile(m_file.device());
        format->pb = m_io.get();
        av_dict_set(&format->metadata, "comment", "Detections by Houghscope", 0);

        m_size = size;
        openCodec();
        AVStream* stream = avformat_new_stream(format, nullptr);
        check(stream ? avcodec_parameters_from_context(stream->codecpar, m_codec.get()) : AVERROR(ENOMEM));
        stream->time_base = m_codec->time_base;
        stream->avg_frame_rate = m_codec->framerate;
        check(avformat_write_header(format, nullptr));

        const int width = m_codec->width;
        const int height = m_codec->height;
        m_picture = av::allocatePicture(width, height, AV_PIX_FMT_YUV420P);
        m_scaler = av::own(sws_getContext(width, height, AV_PIX_FMT_RGB32, width, height, AV_PIX_FMT_YUV420P,
                                          SWS_BILINEAR, nullptr, nullptr, nullptr));
        m_format = std::move(owned);
    }

    void openCodec()
    {
        const AVCodec* codec = avcodec_find_encoder_by_name("libx264");
        const bool isX264 = codec != nullptr;
        if (!isX264) // FFmpeg's LGPL builds
            codec = avcodec_find_encoder(AV_CODEC_ID_MPEG4);
        m_codec = av::own(avcodec_alloc_context3(codec));
        m_codec->width = m_size.width() + m_size.width() % 2; // The encoders refuse odd sizes.
        m_codec->height = m_size.height() + m_size.height() % 2;
        m_codec->pix_fmt = AV_PIX_FMT_YUV420P;
        m_codec->colorspace = AVCOL_SPC_SMPTE170M; // As swscale converts.
        m_codec->color_range = AVCOL_RANGE_MPEG;
        m_codec->time_base = {1, ticksPerSecond};
        m_codec->framerate = av_d2q(m_framesPerSecond, 100'000);
        m_codec->max_b_frames = 0;
        m_codec->thread_count = 0;
        m_codec->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
        if (isX264) {
            av_opt_set(m_codec->priv_data, "preset", "veryfast", 0);
            av_opt_set(m_codec->priv_data, "crf", "18", 0);
        } else {
            m_codec->qmax = 4;
        }
        check(avcodec_open2(m_codec.get(), codec, nullptr));
    }

    QImage fitted(const QImage& picture) const
    {
        const QSize encoded(m_codec->width, m_codec->height);
        if (picture.size() == encoded)
            return picture.convertToFormat(QImage::Format_RGB32);
        QImage canvas(encoded, QImage::Format_RGB32);
        canvas.fill(Qt::black);
        const QSize size = picture.size().scaled(m_size, Qt::KeepAspectRatio);
        const QSize margin = (m_size - size) / 2;
        QPainter(&canvas).drawImage(margin.width(), margin.height(),
                                    picture.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
        return canvas;
    }

    void encode(const AVFrame* picture)
    {
        check(avcodec_send_frame(m_codec.get(), picture));
        const auto packet = av::own(av_packet_alloc());
        int status = 0;
        while ((status = avcodec_receive_packet(m_codec.get(), packet.get())) == 0) {
            // Without a duration, players leave the last frame out.
            packet->duration = std::llround(ticksPerSecond / m_framesPerSecond);
            av_packet_rescale_ts(packet.get(), m_codec->time_base, m_format->streams[0]->time_base);
            check(av_interleaved_write_frame(m_format.get(), packet.get()));
        }
        if (status != AVERROR(EAGAIN) && status != AVERROR_EOF)
            check(status);
    }

    QString m_path;
    OutputFile m_file;
    double m_framesPerSecond;
    QSize m_size;
    av::Ptr<AVIOContext> m_io;
    av::Ptr<AVFormatContext> m_format;
    av::Ptr<AVCodecContext> m_codec;
    av::Ptr<AVFrame> m_picture;
    av::Ptr<SwsContext> m_scaler;
    std::optional<double> m_lastSeconds;
    double m_elapsed = 0;
};

Recorder::Recorder(const QString& path, double framesPerSecond)
{
    if (!isVideoPath(path))
        throw OutputError(path.toStdString(), "a video's name must end in .mp4, .mov or .mkv");
    m_encoder = std::make_unique<Encoder>(path, framesPerSecond);
}

Recorder::~Recorder()
{
    try {
        finish();
    } catch (const std::exception& error) {
        qWarning("%s", error.what());
    }
}

void Recorder::write(const QImage& picture, double timeSeconds)
{
    // After a failure the file could not be finished, so it is dropped and any older one stays.
    std::unique_ptr<Encoder> encoder = std::move(m_encoder);
    if (encoder)
        encoder->write(picture, timeSeconds);
    m_encoder = std::move(encoder);
}

bool Recorder::finish()
{
    const std::unique_ptr<Encoder> encoder = std::move(m_encoder);
    OutputFile* file = encoder ? encoder->close() : nullptr;
    if (file)
        file->commit();
    return file != nullptr;
}

QString Recorder::finishPartial()
{
    const std::unique_ptr<Encoder> encoder = std::move(m_encoder);
    OutputFile* file = encoder ? encoder->close() : nullptr;
    return file ? file->commitPartial() : QString();
}

} // namespace houghscope
