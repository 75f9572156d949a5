#pragma once

#include <atomic>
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

    /// Keeps so many threads awake for the jobs about to come, which a core that has slept would do more slowly.
    /// Only worth it while the cores have nothing else to do.
    void expect(std::size_t jobs);
    void start(std::function<void()> job);
    /// Waits for the oldest job, or does it if no thread has yet. Throws what it threw.
    void finishOldest();
    /// Waits for the jobs that have begun, and forgets the rest and any failure.
    void abandon() noexcept;

private:
    void serve();
    void watchForJob(std::unique_lock<std::mutex>& lock);
    bool runNext(std::unique_lock<std::mutex>& lock);

    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::deque<std::packaged_task<void()>> m_waiting;
    std::deque<std::future<void>> m_results;
    bool m_stops = false;
    /// Counts of jobs: those started so far, those expected, and those that a thread has stayed awake for.
    std::atomic<std::size_t> m_started = 0;
    std::size_t m_expected = 0;
    std::size_t m_watched = 0;
    bool m_staysAwake = false;
    std::vector<std::thread> m_threads;
};

} // namespace houghscope
