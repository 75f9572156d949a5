#include "core/runtime/workers.h"

#include <utility>

namespace houghscope {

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

void Workers::serve()
{
    for (std::unique_lock lock(m_mutex); !m_stops;) {
        if (!runNext(lock))
            m_changed.wait(lock);
    }
}

void Workers::finish()
{
    for (std::unique_lock lock(m_mutex); runNext(lock);) {
    }
    for (const std::future<void>& result : m_results)
        result.wait();
    for (std::future<void>& result : std::exchange(m_results, {}))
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
