#pragma once

#include "app/io/source.h"
#include "app/window/session/messages.h"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace houghscope {

/// The thread that opens a source and hands on its frames at their own pace. No call here waits for it, except the
/// destructor.
class Player {
public:
    using Opener = std::function<std::unique_ptr<Source>()>;

    /// Called on the player's thread.
    struct Listener {
        std::function<void(const SourceInfo&)> opened;
        std::function<void(Feed)> fed;
        std::function<void(bool)> playingChanged;
        /// The same failure is not reported twice in a row.
        std::function<void(const Failure&)> failed;
        /// Frames come again after a failure.
        std::function<void()> recovered;
    };

    explicit Player(Listener listener);
    ~Player();

    /// The present source stays if the new one fails, unless both are cameras: a camera cannot be opened twice.
    /// `cancel` is requested once the opener is no longer wanted, and its failure is then not reported.
    void open(Opener opener, bool isCamera, std::stop_source cancel = {});
    void setPlaying(bool playing);
    void seek(std::int64_t index);
    /// Also pauses.
    void step(int frames);
    void setLooping(bool looping);
    void setSpeed(double speed);

private:
    using Clock = std::chrono::steady_clock;

    struct Orders {
        Opener open;
        bool closesCamera = false;
        std::optional<bool> playing;
        std::optional<std::int64_t> seek;
        int steps = 0;
        std::optional<bool> looping;
        std::optional<double> speed;
        bool stop = false;
    };

    void order(const std::function<void(Orders&)>& change);
    Orders awaitOrders();
    bool isSuperseded();
    void obey(const Orders& orders);
    void switchSource(const Opener& opener);
    void replaceSource(std::shared_ptr<Source> source, const SourceInfo& info);
    void play(bool playing);
    void jump(std::int64_t index);
    void advance();
    void reachEnd();
    void schedule(const Frame& frame);
    bool read();
    void deliver();
    void report(const Failure& failure);
    void reportRecovery();
    bool isCamera() const { return m_source && m_info.kind == SourceKind::Camera; }

    // The player thread's own.
    Listener m_listener;
    bool m_playing = false;
    bool m_looping = true;
    double m_speed = 1;
    int m_take = 0;
    std::int64_t m_position = 0;
    std::int64_t m_nextIndex = 0; ///< What the source would give next.
    std::optional<Frame> m_waiting;
    bool m_ended = false;
    bool m_fedSinceLoop = false;
    double m_lastSeconds = 0;
    Clock::time_point m_due;
    QString m_lastFailure;

    std::mutex m_mutex;
    std::condition_variable m_ordered;
    std::optional<Orders> m_orders;
    std::stop_source m_opening;
    // Only the player's thread changes these two, under the mutex.
    std::shared_ptr<Source> m_source;
    SourceInfo m_info;

    std::thread m_thread;
};

} // namespace houghscope
