#include "app/io/address.h"
#include "app/io/camera/network_stream.h"
#include "app/io/decoders.h"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace houghscope {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto longestWait = 100ms;
constexpr std::chrono::milliseconds shortestPause = 250ms;
constexpr std::chrono::milliseconds longestPause = 4s;
constexpr auto closingTime = 500ms;
constexpr auto staleTime = 1s;

struct Arrival {
    av::Ptr<AVFrame> picture;
    av::Ptr<AVFrame> previous; ///< Of interlaced video.
    Presentation presentation;
    std::int64_t index = -1;
    Clock::time_point time;
};

/// What the receiving thread and the reader share.
struct Mailbox {
    std::mutex mutex;
    std::condition_variable_any changed;
    Arrival newest;
    std::exception_ptr failure; ///< Later than `newest`.
    double framesPerSecond = 0;
    bool hasEnded = false;

    bool hasNews() const { return newest.picture || failure; }

    template <typename Change>
    void post(const Change& change)
    {
        const std::scoped_lock lock(mutex);
        change();
        changed.notify_all();
    }
};

/// Every packet is decoded, because later pictures refer to it, and only the newest picture is kept.
void receive(const std::stop_token& stop, const QString& address, const std::shared_ptr<Mailbox>& box)
{
    std::int64_t count = 0;
    for (auto pause = shortestPause; !stop.stop_requested(); pause = std::min(2 * pause, longestPause)) {
        try {
            for (NetworkStream stream(address, stop);; pause = shortestPause) {
                const FrameDecoder& decoder = stream.next();
                const Presentation presentation = decoder.presentation();
                const bool isInterlaced = presentation.scan != Scan::Progressive;
                if (isInterlaced && !decoder.previous())
                    continue;
                Arrival arrival{av::clone(decoder.picture()), isInterlaced ? av::clone(*decoder.previous()) : nullptr,
                                presentation, count++, Clock::now()};
                box->post([&] {
                    box->newest = std::move(arrival);
                    box->failure = nullptr;
                    box->framesPerSecond = stream.framesPerSecond();
                });
            }
        } catch (const std::exception&) {
            box->post([&] { box->failure = std::current_exception(); });
        }
        std::unique_lock lock(box->mutex);
        box->changed.wait_for(lock, stop, pause, [] { return false; });
    }
    box->post([&] { box->hasEnded = true; });
}

class NetworkCamera : public Source {
public:
    NetworkCamera(const CameraOptions& options, const PixelAllocator& allocator)
        : m_name(withoutPassword(options.id.trimmed()))
        , m_mirror(options.mirror)
        , m_converter(m_name.toStdString(), allocator)
        , m_thread(receive, options.id.trimmed(), m_box)
    {
    }

    ~NetworkCamera() override
    {
        m_thread.request_stop();
        // Nothing can interrupt the look-up of a host's name.
        std::unique_lock lock(m_box->mutex);
        if (!m_box->changed.wait_for(lock, closingTime, [this] { return m_box->hasEnded; }))
            m_thread.detach();
    }

    void awaitFirst(const std::stop_token& cancel)
    {
        std::unique_lock lock(m_box->mutex);
        if (!m_box->changed.wait(lock, cancel, [this] { return m_box->hasNews(); }))
            throw CameraError(CameraFault::Cancelled, m_name.toStdString(), "connecting was cancelled");
        if (!m_box->newest.picture)
            throwFailure();
        m_framesPerSecond = m_box->framesPerSecond;
    }

    SourceInfo info() override { return {SourceKind::Camera, m_name, 0, m_framesPerSecond}; }
    void seek(std::int64_t /*index*/) override {}
    void interrupt() override { m_interrupted = true; }

    std::optional<Frame> next() override
    {
        std::unique_lock lock(m_box->mutex);
        if (m_interrupted || !m_box->changed.wait_for(lock, longestWait, [this] { return m_box->hasNews(); }))
            return {};
        if (m_box->failure && Clock::now() - m_box->newest.time > staleTime)
            m_box->newest = {};
        if (!m_box->newest.picture)
            throwFailure();
        Arrival arrival = std::exchange(m_box->newest, {});
        lock.unlock();

        if (arrival.time < m_start) {
            m_start = arrival.time;
            m_firstIndex = arrival.index;
        }
        arrival.presentation.orientation.flipX ^= m_mirror;
        Frame frame = namingLimits(m_name, [&] {
            return m_converter.convert(*arrival.picture, arrival.presentation, arrival.previous.get());
        });
        frame.source = m_name.toStdString();
        frame.index = arrival.index - m_firstIndex;
        frame.isMirrored = m_mirror;
        frame.timeSeconds = std::chrono::duration<double>(arrival.time - m_start).count();
        return frame;
    }

private:
    void throwFailure() const
    {
        namingLimits(m_name, [this] { std::rethrow_exception(std::exchange(m_box->failure, nullptr)); });
    }

    QString m_name;
    bool m_mirror;
    FrameConverter m_converter;
    double m_framesPerSecond = 0;
    Clock::time_point m_start = Clock::time_point::max();
    std::int64_t m_firstIndex = 0;
    std::atomic<bool> m_interrupted = false;
    std::shared_ptr<Mailbox> m_box = std::make_shared<Mailbox>();
    std::jthread m_thread;
};

} // namespace

std::unique_ptr<Source> openNetworkCamera(const CameraOptions& options, const PixelAllocator& allocator,
                                          const std::stop_token& cancel)
{
    if (options.mode != CameraMode{} || options.locked || !options.controls.empty())
        throw ParamError("a network camera takes no mode, lock or control; set them on the camera's own page");
    if (isMasked(options.id))
        throw ParamError(withoutPassword(options.id).toStdString() +
                         ": fill in what *** hides; the password may instead go in HOUGHSCOPE_CAMERA_PASSWORD");
    auto camera = std::make_unique<NetworkCamera>(options, allocator);
    camera->awaitFirst(cancel);
    return camera;
}

} // namespace houghscope
