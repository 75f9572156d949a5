#include "core/runtime/workers.h"

#include <chrono>
#include <utility>

namespace houghscope {
namespace {

/// Gives up after a time beside which waking is cheap.
template <typename Condition>
void stayAwakeUntil(const Condition& holds)
{
    const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(2);
    while (!holds() && std::chrono::steady_clock::now() < end)
        std::this_thread::yield();
}

} // namespace

Workers::~Workers()
{
    {
        const std::scoped_lock lock(m_mutex);
        m_stops = true;
    }
    m_changed.notify_all();
    for (std::thread& thread : m_threads)
        thread.join();
}

void Workers::expect(std::size_t jobs)
{
    static const unsigned cores = std::thread::hardware_concurrency();
    m_staysAwake = jobs < cores;
    if (!m_staysAwake)
        return;
    while (m_threads.size() < jobs)
        m_threads.emplace_back(&Workers::serve, this);
    {
        const std::scoped_lock lock(m_mutex);
        m_expected = m_started + jobs;
        m_watched = m_started;
    }
    m_changed.notify_all();
}

void Workers::start(std::function<void()> job)
{
    std::packaged_task<void()> task(std::move(job));
    m_results.push_back(task.get_future());
    if (m_threads.size() < m_results.size())
        m_threads.emplace_back(&Workers::serve, this);
    {
        const std::scoped_lock lock(m_mutex);
        m_waiting.push_back(std::move(task));
    }
    ++m_started;
    m_changed.notify_one();
}

bool Workers::runNext(std::unique_lock<std::mutex>& lock)
{
    if (m_waiting.empty())
        return false;
    std::packaged_task<void()> task = std::move(m_waiting.front());
    m_waiting.pop_front();
    lock.unlock();
    task();
    lock.lock();
    return true;
}

void Workers::watchForJob(std::unique_lock<std::mutex>& lock)
{
    const std::size_t job = m_watched++;
    lock.unlock();
    stayAwakeUntil([&] { return m_started > job; });
    lock.lock();
}

void Workers::serve()
{
    for (std::unique_lock lock(m_mutex); !m_stops;) {
        if (runNext(lock))
            continue;
        if (m_watched < m_expected)
            watchForJob(lock);
        else
            m_changed.wait(lock);
    }
}

void Workers::finishOldest()
{
    if (std::unique_lock lock(m_mutex); m_waiting.size() == m_results.size())
        runNext(lock);
    std::future<void> result = std::move(m_results.front());
    m_results.pop_front();
    if (m_staysAwake)
        stayAwakeUntil([&] { return result.wait_for(std::chrono::seconds(0)) == std::future_status::ready; });
    result.get();
}

void Workers::abandon() noexcept
{
    {
        const std::scoped_lock lock(m_mutex);
        m_waiting.clear();
    }
    for (const std::future<void>& result : m_results)
        result.wait();
    m_results.clear();
}

} // namespace houghscope
