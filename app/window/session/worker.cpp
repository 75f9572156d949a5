#include "app/window/session/worker.h"

#include "app/window/session/engine.h"
#include "core/device.h"

namespace houghscope {

Worker::Worker(const Display& display, DeviceOptions options, Listener listener)
    : m_options(std::move(options))
    , m_listener(std::move(listener))
    , m_thread([this, &display] { run(display); })
{
}

Worker::~Worker()
{
    {
        const std::scoped_lock lock(m_mutex);
        m_orders.stop = true;
    }
    m_ordered.notify_one();
    m_thread.join();
}

void Worker::setFeed(Feed feed)
{
    const std::scoped_lock lock(m_mutex);
    m_feed = std::move(feed);
    m_orders.process = true;
    m_ordered.notify_one();
}

void Worker::setRequest(Request request)
{
    const std::scoped_lock lock(m_mutex);
    m_request = std::move(request);
    m_orders.process = true;
    m_ordered.notify_one();
}

void Worker::switchDevice(int index)
{
    const std::scoped_lock lock(m_mutex);
    m_orders.device = index;
    m_orders.process = true;
    m_ordered.notify_one();
}

void Worker::post(Job job)
{
    const std::scoped_lock lock(m_mutex);
    m_orders.jobs.push_back(std::move(job));
    m_ordered.notify_one();
}

std::optional<Output> Worker::take()
{
    const std::scoped_lock lock(m_mutex);
    return std::exchange(m_output, std::nullopt);
}

std::optional<Frame> Worker::newestFrame() const
{
    const std::scoped_lock lock(m_mutex);
    return m_feed ? std::optional(m_feed->frame) : std::nullopt;
}

bool Worker::isIdle() const
{
    const std::scoped_lock lock(m_mutex);
    return !m_busy && !m_orders.process && m_orders.jobs.empty() && !m_output;
}

std::optional<Device> Worker::device() const
{
    const std::scoped_lock lock(m_mutex);
    return m_device;
}

std::shared_ptr<std::uint8_t> Worker::allocate(std::size_t bytes) const
{
    const std::optional<Device> opened = device();
    return opened ? opened->pixelAllocator()(bytes) : allocatePixels(bytes);
}

void Worker::run(const Display& display)
{
    std::unique_ptr<Engine> engine;
    attempt([&] {
        engine = std::make_unique<Engine>(display);
        open(*engine, m_options.selector);
    });
    for (bool stop = false; !stop;) {
        const Orders orders = awaitOrders();
        stop = orders.stop;
        if (!engine)
            continue;
        if (orders.device && !stop) {
            m_lastFailure.clear();
            attempt([&] { open(*engine, std::to_string(*orders.device)); });
        }
        if (orders.process && !stop)
            attempt([&] { process(*engine); });
        for (const Job& job : orders.jobs)
            perform(*engine, job);
    }
}

Worker::Orders Worker::awaitOrders()
{
    std::unique_lock lock(m_mutex);
    m_busy = false;
    m_ordered.wait(lock, [this] { return m_orders.process || !m_orders.jobs.empty() || m_orders.stop; });
    m_busy = true;
    return std::exchange(m_orders, {});
}

void Worker::attempt(const std::function<void()>& step)
{
    try {
        step();
    } catch (const std::exception& error) {
        const Failure failure = Failure::of(error);
        if (std::exchange(m_lastFailure, failure.message) != failure.message)
            m_listener.failed(failure);
    }
}

void Worker::open(Engine& engine, const std::string& selector)
{
    DeviceOptions options = m_options;
    options.selector = selector;
    const DeviceStatus status = engine.open(options);
    m_options = options;
    m_deviceIndex = status.current.index;
    {
        const std::scoped_lock lock(m_mutex);
        m_device = engine.device();
    }
    m_listener.deviceOpened(status);
}

void Worker::process(Engine& engine)
{
    try {
        if (!engine.isOpen())
            open(engine, m_options.selector);
        publish(engine);
    } catch (const DeviceError& error) {
        // A device that was asked for by flag, and has never worked, is not replaced behind the user's back.
        if (!m_deviceIndex && !m_options.selector.empty())
            throw;
        recover(engine, error.what());
    }
}

void Worker::publish(Engine& engine)
{
    std::unique_lock lock(m_mutex);
    const std::optional<Feed> feed = m_feed;
    const std::optional<Request> request = m_request;
    m_orders.process = m_orders.device.has_value();
    lock.unlock();
    if (!feed || !request)
        return;

    Output output = engine.process(*feed, *request);
    m_lastFailure.clear();
    lock.lock();
    const bool wasTaken = !m_output;
    m_output = std::move(output);
    lock.unlock();
    if (wasTaken)
        m_listener.outputReady();
}

void Worker::recover(Engine& engine, const std::string& cause)
{
    const int failed = m_deviceIndex.value_or(0);
    const auto device = recoverOnAnyDevice(failed, true, [&](const std::string& selector) {
        engine.close();
        open(engine, selector);
        publish(engine);
    });
    if (device) {
        m_listener.recovered(QString::fromStdString(cause + ". Detection has started again on " + device->name + "."));
        return;
    }
    // The picture may be to blame, so the next one starts afresh on the device that was in use, not on the last resort.
    engine.close();
    if (m_deviceIndex)
        m_options.selector = std::to_string(failed);
    throw DeviceError(cause);
}

void Worker::perform(Engine& engine, const Job& job)
{
    QString message;
    try {
        engine.perform(job);
    } catch (const DeviceError& error) {
        message = error.what();
        attempt([&] { recover(engine, error.what()); });
    } catch (const std::exception& error) {
        message = Failure::of(error).message;
    }
    job.done(message);
}

} // namespace houghscope
