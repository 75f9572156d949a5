#include "app/window/session/recording.h"

#include "app/io/annotated.h"
#include "app/io/picture.h"
#include "app/io/recorder.h"

namespace houghscope {

Recording::Recording(const QString& path, std::function<void(const QString&)> ended)
    : m_thread([this, path, ended = std::move(ended)] {
        QString message;
        try {
            encode(path);
        } catch (const std::exception& error) {
            message = Failure::of(error).message;
        }
        ended(message);
    })
{
}

Recording::~Recording()
{
    stop();
    m_thread.join();
}

void Recording::add(std::shared_ptr<const LiveAnalysis> analysis, Overlay overlay)
{
    constexpr std::size_t longestQueue = 8;
    const std::scoped_lock lock(m_mutex);
    if (!m_stopped && m_shots.size() < longestQueue)
        m_shots.push_back({std::move(analysis), std::move(overlay), std::chrono::steady_clock::now() - m_start});
    m_changed.notify_one();
}

void Recording::stop()
{
    const std::scoped_lock lock(m_mutex);
    m_stopped = true;
    m_changed.notify_one();
}

void Recording::encode(const QString& path)
{
    Recorder recorder(path, 0);
    bool isEmpty = true;
    while (const auto shot = awaitShot()) {
        recorder.write(annotated(imageFromPlane(shot->analysis->sourcePixels), shot->overlay), shot->time.count());
        isEmpty = false;
    }
    if (isEmpty)
        throw OutputError(path.toStdString(), "the recording stopped before its first frame, so nothing was written");
    recorder.finish();
}

std::optional<Recording::Shot> Recording::awaitShot()
{
    std::unique_lock lock(m_mutex);
    m_changed.wait(lock, [this] { return m_stopped || !m_shots.empty(); });
    if (m_shots.empty())
        return std::nullopt;
    Shot shot = std::move(m_shots.front());
    m_shots.pop_front();
    return shot;
}

} // namespace houghscope
