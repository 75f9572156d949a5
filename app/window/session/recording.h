#pragma once

#include "app/window/session/messages.h"
#include "ui/overlay/overlay_painter.h"

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace houghscope {

/// Writes annotated frames to a video on a thread of its own, timed as they were seen.
class Recording {
public:
    /// `ended` is called on that thread once the file is closed, with what went wrong or an empty text.
    Recording(const QString& path, std::function<void(const QString& error)> ended);
    /// Waits for the file to be finished.
    ~Recording();

    /// The analysis needs its sourcePixels. A frame is left out if the encoder is far behind.
    void add(std::shared_ptr<const LiveAnalysis> analysis, Overlay overlay);
    void stop();

private:
    struct Shot {
        std::shared_ptr<const LiveAnalysis> analysis;
        Overlay overlay;
        std::chrono::duration<double> time;
    };

    void encode(const QString& path);
    std::optional<Shot> awaitShot();

    std::chrono::steady_clock::time_point m_start = std::chrono::steady_clock::now();
    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::deque<Shot> m_shots;
    bool m_stopped = false;
    std::thread m_thread;
};

} // namespace houghscope
