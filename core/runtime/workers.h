#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

namespace houghscope {

/// Threads for short jobs on the host. They are kept, since starting one takes as long as a job.
class Workers {
public:
    Workers() = default;
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers();

    void start(std::function<void()> job);
    /// Waits for all jobs, helping with those not yet begun. Then throws what the first that failed threw.
    void finish();
    /// Waits for the jobs that have begun, and forgets the rest and any failure.
    void abandon() noexcept;

private:
    void serve();
    bool runNext(std::unique_lock<std::mutex>& lock);

    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::deque<std::packaged_task<void()>> m_waiting;
    std::vector<std::future<void>> m_results;
    bool m_stops = false;
    std::vector<std::thread> m_threads;
};

} // namespace houghscope
