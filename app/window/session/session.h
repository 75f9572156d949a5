#pragma once

#include "app/io/source.h"
#include "app/window/session/messages.h"

#include <QObject>

namespace houghscope {

class Display;
class Player;
class Worker;

/// Joins the player's thread to the worker's, and both to the GUI thread, on which it lives and never waits.
class Session : public QObject {
    Q_OBJECT

public:
    using Opener = std::function<std::unique_ptr<Source>(const PixelAllocator&)>;

    Session(const Display& display, const DeviceOptions& device);
    ~Session() override;

    /// `opener` is called on the player's thread. The picture stays if it throws. The rest is as for Player::open().
    void open(Opener opener, bool isCamera = false, std::stop_source cancel = {});
    /// Opens again what is open now.
    const std::function<void()>& reopener() const { return m_reopen; }
    Player& player() { return *m_player; }

    const Request& request() const { return m_request; }
    void setEdits(const Params& params, const Corrections& corrections, const Plan& plan = {});
    void setPanes(const std::vector<PaneRequest>& panes);
    void setExtra(bool Extras::* extra, bool wanted);
    void switchDevice(int index);

    /// The job's `done` is called on the GUI thread.
    void post(Job job);
    /// May be called from any thread.
    void onGuiThread(const std::function<void()>& call);

    /// Null until the first frame has been processed.
    const std::shared_ptr<const LiveAnalysis>& analysis() const { return m_analysis; }
    /// As the source gave it, processed or not.
    std::optional<Frame> newestFrame() const;
    const SourceInfo& source() const { return m_source; }
    const std::optional<DeviceStatus>& device() const { return m_device; }
    /// The one that the worker opened last, for work on another thread. Empty before the first.
    std::optional<Device> openedDevice() const;
    bool isPlaying() const { return m_playing; }
    /// Frames of this source that were played but never shown.
    std::int64_t droppedFrames() const { return m_dropped; }
    std::int64_t shownFrames() const { return m_shown; }
    /// For a frame that is shown ahead of its analysis.
    void countShown(std::int64_t index);
    /// Whether what was last asked for has been delivered.
    bool isIdle() const;

signals:
    void sourceChanged();
    void playingChanged(bool playing);
    void sourceFailed(const houghscope::Failure& failure);
    void sourceRecovered();
    /// There is a newestFrame().
    void fed();

    void deviceChanged();
    /// Kernels are being compiled, such as those of "circle fit".
    void compiling(const QString& kernels);
    void detectorFailed(const houghscope::Failure& failure);
    void detectorRecovered(const QString& message);

    /// Comes just before the pictures that go with it.
    void analysed();
    /// Hold only the newest pictures: the worker waits for the others' textures.
    void drawn(const std::vector<houghscope::PanePicture>& pictures);

    void called(const std::function<void()>& call, QPrivateSignal);

private:
    void startPlayer();
    void receive();

    Request m_request;
    std::shared_ptr<const LiveAnalysis> m_analysis;
    SourceInfo m_source;
    std::function<void()> m_reopenNext;
    std::function<void()> m_reopen;
    std::optional<DeviceStatus> m_device;
    bool m_playing = false;
    std::int64_t m_dropped = 0;
    std::int64_t m_shown = 0;
    std::int64_t m_shownIndex = 0;

    // The player feeds the worker, so it goes first.
    std::unique_ptr<Worker> m_worker;
    std::unique_ptr<Player> m_player;
};

} // namespace houghscope
