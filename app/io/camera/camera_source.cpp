#include "app/io/address.h"
#include "app/io/camera/v4l2_controls.h"
#include "app/io/camera/v4l2_identity.h"
#include "app/io/camera/v4l2_stream.h"
#include "app/io/command_text.h"
#include "app/io/decoders.h"
#include "app/io/ffmpeg/frame_decoder.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <thread>

namespace houghscope {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto stallTime = 4s; // Some cameras take three seconds to give their first picture.
constexpr auto settlingTime = 2s;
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
        return {Unsupported, name,
                std::generic_category().message(error) + "; try another mode of `houghscope devices`"};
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
    throw cameraError(ENOENT, "camera " + withoutPassword(id).toStdString());
}

class CameraSource : public Source {
public:
    CameraSource(const CameraOptions& options, const PixelAllocator& allocator)
        : m_path(findDevice(options.id))
        , m_mirror(options.mirror)
        , m_converter(label(), allocator)
    {
        guarded([&] {
            const v4l2::Device device(m_path);
            m_name = device.name();
            m_identity = {device, m_path};
            m_needsMediaController = device.needsMediaController();
            m_mode = chooseMode(v4l2::listModes(device), options.mode, label());
            start();
        });
    }
    ~CameraSource() override { m_controls->release(); }

    SourceInfo info() override { return {SourceKind::Camera, m_name, 0, m_mode.framesPerSecond, {}, m_controls}; }
    void seek(std::int64_t /*index*/) override {}
    void interrupt() override { m_interrupted = true; }

    std::optional<Frame> next() override
    {
        return guarded([this] { return m_stream || resume() ? awaitFrame() : std::nullopt; });
    }

    void adjust(const CameraOptions& options)
    {
        if (options.locked && m_controls->state().isLocked == false) {
            // The automatics only work while pictures flow, and what they have found is to be held.
            next();
            for (const auto begin = Clock::now(); !m_interrupted && Clock::now() - begin < settlingTime;)
                next();
            if (m_interrupted)
                throw CameraError(CameraFault::Cancelled, label(), "opening was cancelled");
            m_controls->setLocked(true);
            m_captured = 0;
            m_start = Clock::time_point::max();
        }
        m_controls->setAll(options.controls);
    }

private:
    std::string label() const
    {
        return (m_name.isEmpty() ? "camera " + m_path : m_name + " (" + m_path + ")").toStdString();
    }

    /// A failure closes the device, so that the next call opens it afresh.
    template <typename Work>
    std::invoke_result_t<Work> guarded(const Work& work)
    {
        try {
            return work();
        } catch (const std::system_error& failure) {
            if (std::exchange(m_stream, nullptr))
                m_identity.lookForTwins();
            m_controls->release();
            if (m_needsMediaController && failure.code().value() != EBUSY)
                throw CameraError(CameraFault::Unsupported, label(),
                                  "this is one node of an image processor, which needs libcamera; relay the camera "
                                  "through v4l2loopback, or use a USB camera");
            throw cameraError(failure.code().value(), label());
        }
    }

    void start()
    {
        m_stream = std::make_unique<v4l2::Stream>(m_path, m_mode);
        m_previous.reset();
        if (m_stream->isJpeg())
            m_decoder.emplace(AV_CODEC_ID_MJPEG, label());
        m_controls->attach(m_path, label());
    }

    /// False if interrupted.
    bool resume()
    {
        for (const auto begin = Clock::now(); Clock::now() - begin < retryTime; std::this_thread::sleep_for(5ms)) {
            if (m_interrupted)
                return false;
        }
        m_path = m_identity.find(m_path);
        start();
        return true;
    }

    std::optional<Frame> awaitFrame()
    {
        const auto patience = stallTime + 3s / std::max(m_mode.framesPerSecond, 1.0);
        for (const auto begin = Clock::now(); !m_interrupted;) {
            m_captured += m_stream->takeNewest(10ms);
            if (const AVFrame* picture = newestPicture()) {
                // An interlaced picture needs one before it, which shows what is still.
                const bool isInterlaced = presentation().scan != Scan::Progressive;
                const auto previous = std::exchange(m_previous, isInterlaced ? av::clone(*picture) : nullptr);
                if (previous || !isInterlaced)
                    return convert(*picture, previous.get());
            }
            if (Clock::now() - begin > patience)
                v4l2::fail(ETIMEDOUT);
        }
        return {};
    }

    /// Null if none has come, or it is damaged.
    const AVFrame* newestPicture()
    {
        if (!m_decoder)
            return m_stream->picture();
        const AVPacket* packet = m_stream->packet();
        return packet && m_decoder->send(packet) && m_decoder->receive() == 0 ? &m_decoder->picture() : nullptr;
    }

    Presentation presentation() const
    {
        Presentation shown = m_decoder ? m_decoder->presentation() : Presentation{{}, {0, 1}, m_stream->scan()};
        shown.orientation.flipX ^= m_mirror;
        return shown;
    }

    Frame convert(const AVFrame& picture, const AVFrame* previous)
    {
        Frame frame = namingLimits(m_name, [&] { return m_converter.convert(picture, presentation(), previous); });
        frame.source = m_path.toStdString();
        frame.index = m_captured - 1;
        frame.isMirrored = m_mirror;
        const auto now = Clock::now();
        m_start = std::min(m_start, now);
        frame.timeSeconds = std::chrono::duration<double>(now - m_start).count();
        return frame;
    }

    QString m_path;
    QString m_name;
    v4l2::Identity m_identity;
    CameraMode m_mode;
    bool m_mirror;
    bool m_needsMediaController = false;
    FrameConverter m_converter;
    std::optional<FrameDecoder> m_decoder;
    std::unique_ptr<v4l2::Stream> m_stream;
    av::Ptr<AVFrame> m_previous;
    std::shared_ptr<v4l2::Controls> m_controls = std::make_shared<v4l2::Controls>();
    std::int64_t m_captured = 0;
    Clock::time_point m_start = Clock::time_point::max();
    std::atomic<bool> m_interrupted = false;
};

} // namespace

std::vector<CameraInfo> listCameras()
{
    std::vector<CameraInfo> cameras;
    for (int number = 0; number < v4l2::maxDevices; ++number) {
        const QString id = QString::number(number);
        try {
            if (const v4l2::Device device(v4l2::devicePath(id)); !device.needsMediaController())
                cameras.push_back({id, device.name(), v4l2::listModes(device), v4l2::readControls(device)});
        } catch (const std::system_error& error) {
            if (error.code().value() == EACCES)
                cameras.push_back({id, v4l2::devicePath(id) + " (no permission; join the group video)", {}, {}});
        }
    }
    return cameras;
}

std::unique_ptr<Source> openCamera(const CameraOptions& options, const PixelAllocator& allocator,
                                   const std::stop_token& cancel)
{
    if (isAddress(options.id))
        return withSteadyLevels(openNetworkCamera(options, allocator, cancel), allocator);
    auto camera = std::make_unique<CameraSource>(options, allocator);
    const std::stop_callback interrupting(cancel, [source = camera.get()] { source->interrupt(); });
    camera->adjust(options);
    return withSteadyLevels(std::move(camera), allocator);
}

} // namespace houghscope
