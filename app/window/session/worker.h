#pragma once

#include "app/window/session/messages.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace houghscope {

class Display;
class Engine;

/// The thread that owns every OpenCL object. It takes the newest frame and the newest request, always finishes its
/// run, and leaves the newest output for take(). No call here waits for it, except the destructor.
class Worker {
public:
    /// Called on the worker thread.
    struct Listener {
        std::function<void()> outputReady;
        std::function<void(const DeviceStatus&)> deviceOpened;
        /// The last output is still the newest. The same failure is not reported twice in a row.
        std::function<void(const Failure&)> failed;
        /// A device failed, and the work has gone on.
        std::function<void(const QString&)> recovered;
    };

    Worker(const Display& display, DeviceOptions options, Listener listener);
    /// Finishes the run and the jobs.
    ~Worker();

    void setFeed(Feed feed);
    void setRequest(Request request);
    void switchDevice(int index);
    /// `done` too is called on the worker thread.
    void post(Job job);

    std::optional<Output> take();
    std::optional<Frame> newestFrame() const;
    /// Whether everything asked for so far has been done and taken.
    bool isIdle() const;

    /// Memory that the present device uploads from fastest.
    std::shared_ptr<std::uint8_t> allocate(std::size_t bytes) const;
    std::optional<Device> device() const;

private:
    struct Orders {
        bool process = false;
        std::optional<int> device;
        std::vector<Job> jobs;
        bool stop = false;
    };

    void run(const Display& display);
    Orders awaitOrders();
    void attempt(const std::function<void()>& step);
    void open(Engine& engine, const std::string& selector);
    void process(Engine& engine);
    void publish(Engine& engine);
    void recover(Engine& engine, const std::string& cause);
    void perform(Engine& engine, const Job& job);

    // The worker thread's own.
    DeviceOptions m_options;
    Listener m_listener;
    std::optional<int> m_deviceIndex; ///< None until a device has been opened.
    QString m_lastFailure;

    mutable std::mutex m_mutex;
    std::condition_variable m_ordered;
    Orders m_orders;
    bool m_busy = true;
    std::optional<Feed> m_feed;
    std::optional<Request> m_request;
    std::optional<Output> m_output;
    std::optional<Device> m_device;

    std::thread m_thread;
};

} // namespace houghscope
