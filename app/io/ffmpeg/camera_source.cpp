#include "app/io/command_text.h"
#include "app/io/decoders.h"
#include "app/io/ffmpeg/frame_decoder.h"
#include "app/io/ffmpeg/v4l2.h"

extern "C" {
#include <libavdevice/avdevice.h>
}

#include <algorithm>
#include <atomic>
#include <cmath>
#include <mutex>
#include <thread>

namespace houghscope {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto stallTime = 4s; // Some cameras take three seconds to settle their exposure.
constexpr auto retryTime = 300ms;

CameraError cameraError(int error, const std::string& name)
{
    using enum CameraFault;
    switch (error) {
    case ENOENT:
    case ENXIO:
        return {Missing, name, "there is no such camera; plug it in, or see `houghscope devices`"};
    case EACCES:
    case EPERM:
        return {NoPermission, name, "no permission to use it; run `sudo adduser $USER video` and log in again"};
    case EBUSY:
        return {Busy, name, "it is busy; close the other program that is using it"};
    case ENODEV:
        return {Unplugged, name, "it was unplugged; plug it in again"};
    case ETIMEDOUT:
    case EIO:
        return {Stalled, name, "it has stalled and sends no pictures; replug it, or try a smaller mode"};
    case ENOSPC:
        return {Unsupported, name, "the USB port cannot carry this mode; try mjpeg, a smaller size or another port"};
    case ENOTTY:
        return {Unsupported, name, "this device does not capture video; see `houghscope devices`"};
    default:
        return {Unsupported, name, av::errorText(AVERROR(error)) + "; try another mode of `houghscope devices`"};
    }
}

/// Among the modes that have what was asked for: smooth motion first, then the size nearest to 720p, then 30 frames a
/// second, then the order of the list.
CameraMode chooseMode(std::vector<CameraMode> modes, const CameraMode& wanted, const std::string& name)
{
    if (modes.empty())
        throw CameraError(CameraFault::Unsupported, name, "it has no format that can be read, such as YUYV or MJPEG");
    std::erase_if(modes, [&](const CameraMode& mode) {
        return (wanted.size != Size{} && mode.size != wanted.size) ||
               (wanted.framesPerSecond > 0 && std::abs(mode.framesPerSecond / wanted.framesPerSecond - 1) > 0.01) ||
               (!wanted.format.isEmpty() && mode.format != wanted.format);
    });
    if (modes.empty())
        throw CameraError(CameraFault::Unsupported, name,
                          "it has no mode " + formatCameraMode(wanted).toStdString() + "; see `houghscope devices`");
    return std::ranges::min(modes, {}, [](const CameraMode& mode) {
        const double sizeError = std::abs(std::log((static_cast<double>(mode.size.area()) + 1) / (1280 * 720)));
        return std::tuple(mode.framesPerSecond < 24, sizeError, std::abs(mode.framesPerSecond - 30));
    });
}

QString findDevice(const QString& id)
{
    bool isNumber = false;
    id.toUInt(&isNumber);
    if (isNumber || id.startsWith('/'))
        return v4l2::devicePath(id);
    for (const CameraInfo& camera : listCameras()) {
        if (camera.name.contains(id, Qt::CaseInsensitive))
            return v4l2::devicePath(camera.id);
    }
    throw cameraError(ENOENT, "camera " + id.toStdString());
}

class CameraSource : public Source {
public:
    CameraSource(const CameraOptions& options, PixelAllocator allocator)
        : m_path(findDevice(options.id))
        , m_mirror(options.mirror)
        , m_allocator(std::move(allocator))
    {
        static std::once_flag once;
        std::call_once(once, avdevice_register_all);
        av::silenceLog();

        CameraInfo camera;
        if (const int error = v4l2::query(m_path, camera))
            throw cameraError(error, label());
        m_name = camera.name;
        m_mode = chooseMode(camera.modes, options.mode, label());
        start();
    }

    SourceInfo info() override { return {SourceKind::Camera, m_name, 0, m_mode.framesPerSecond}; }
    void seek(std::int64_t /*index*/) override {}
    void interrupt() override { m_interrupted = true; }

    std::optional<Frame> next() override
    {
        if (!m_format)
            resume();
        const auto patience = stallTime + 3s / std::max(m_mode.framesPerSecond, 1.0);
        for (const auto begin = Clock::now(); !m_interrupted; std::this_thread::sleep_for(1ms)) {
            if (const auto packet = newestPacket();
                packet && m_decoder->send(packet.get()) && m_decoder->receive() == 0)
                return convert();
            if (Clock::now() - begin > patience)
                fail(ETIMEDOUT);
        }
        return {};
    }

private:
    std::string label() const
    {
        return (m_name.isEmpty() ? "camera " + m_path : m_name + " (" + m_path + ")").toStdString();
    }

    [[noreturn]] void fail(int error)
    {
        m_decoder.reset(); // It holds one of the driver's buffers.
        m_format.reset();
        throw cameraError(error, label());
    }

    void start()
    {
        AVDictionary* options = nullptr;
        av_dict_set(&options, "input_format", v4l2::inputFormat(m_mode.format), 0);
        if (m_mode.size != Size{})
            av_dict_set(&options, "video_size", qPrintable(formatCameraMode({m_mode.size, 0, {}})), 0);
        if (m_mode.framesPerSecond > 0)
            av_dict_set(&options, "framerate", qPrintable(QString::number(m_mode.framesPerSecond, 'g', 10)), 0);
        // A blocking read of a stalled camera could never be interrupted.
        AVFormatContext* format = av::own(avformat_alloc_context()).release();
        format->flags |= AVFMT_FLAG_NONBLOCK;
        const int status =
            avformat_open_input(&format, qUtf8Printable(m_path), av_find_input_format(v4l2::demuxer), &options);
        av_dict_free(&options);
        if (status < 0)
            fail(AVUNERROR(status));
        av::Ptr<AVFormatContext> opened(format);
        m_decoder = namingLimits(
            m_name, [&] { return std::make_unique<FrameDecoder>(*format->streams[0], 1, label(), m_allocator); });
        if (m_mirror)
            m_decoder->mirror();
        m_format = std::move(opened);
    }

    /// A camera that is plugged in again may get another number, so it is found by its name.
    void resume()
    {
        for (const auto begin = Clock::now(); Clock::now() - begin < retryTime; std::this_thread::sleep_for(5ms)) {
            if (m_interrupted)
                return;
        }
        CameraInfo here;
        const int error = v4l2::query(m_path, here);
        if (error != 0 || here.name != m_name) {
            const std::vector<CameraInfo> cameras = listCameras();
            const auto moved = std::ranges::find(cameras, m_name, &CameraInfo::name);
            if (moved == cameras.end())
                fail(error == EACCES ? error : ENODEV);
            m_path = v4l2::devicePath(moved->id);
        }
        start();
    }

    /// Empties the driver's queue, so that delay never builds up. Null if it holds no whole picture.
    av::Ptr<AVPacket> newestPacket()
    {
        constexpr int longestQueue = 256;
        av::Ptr<AVPacket> newest;
        for (int i = 0; i < longestQueue; ++i) {
            auto packet = av::own(av_packet_alloc());
            const int status = av_read_frame(m_format.get(), packet.get());
            if (status == AVERROR(EAGAIN))
                break;
            if (status < 0) {
                newest.reset(); // It holds one of the demuxer's buffers.
                fail(AVUNERROR(status));
            }
            ++m_captured;
            if (packet->size > 0 && !(packet->flags & AV_PKT_FLAG_CORRUPT)) {
                newest = std::move(packet);
                m_newestIndex = m_captured - 1;
            }
        }
        return newest;
    }

    Frame convert()
    {
        Frame frame = namingLimits(m_name, [this] { return m_decoder->convert(); });
        frame.source = m_path.toStdString();
        frame.index = m_newestIndex;
        const auto now = Clock::now();
        m_start = std::min(m_start, now);
        frame.timeSeconds = std::chrono::duration<double>(now - m_start).count();
        return frame;
    }

    QString m_path;
    QString m_name;
    CameraMode m_mode;
    bool m_mirror;
    PixelAllocator m_allocator;
    av::Ptr<AVFormatContext> m_format;
    std::unique_ptr<FrameDecoder> m_decoder;
    std::int64_t m_captured = 0;
    std::int64_t m_newestIndex = 0;
    Clock::time_point m_start = Clock::time_point::max();
    std::atomic<bool> m_interrupted = false;
};

} // namespace

std::unique_ptr<Source> openCamera(const CameraOptions& options, const PixelAllocator& allocator)
{
    return std::make_unique<CameraSource>(options, allocator);
}

} // namespace houghscope
