#include "app/window/session/session.h"

#include "app/window/session/player.h"
#include "app/window/session/worker.h"

namespace houghscope {

Session::Session(const Display& display, const DeviceOptions& device)
{
    connect(this, &Session::called, this, [](const std::function<void()>& call) { call(); }, Qt::QueuedConnection);
    Worker::Listener listener;
    listener.outputReady = [this] { onGuiThread([this] { receive(); }); };
    listener.deviceOpened = [this](const DeviceStatus& status) {
        onGuiThread([this, status] {
            m_device = status;
            emit deviceChanged();
        });
    };
    listener.failed = [this](const Failure& failure) {
        onGuiThread([this, failure] { emit detectorFailed(failure); });
    };
    listener.recovered = [this](const QString& text) { onGuiThread([this, text] { emit detectorRecovered(text); }); };
    DeviceOptions watched = device;
    watched.compiling = [this](std::string_view file) {
        const QString kernels = QString::fromUtf8(file).remove(".cl").replace('/', ' ').replace('_', ' ');
        onGuiThread([this, kernels] { emit compiling(kernels); });
    };
    m_worker = std::make_unique<Worker>(display, watched, listener);
    startPlayer();
}

Session::~Session() = default;

void Session::startPlayer()
{
    Player::Listener listener;
    listener.opened = [this](const SourceInfo& info) {
        onGuiThread([this, info] {
            m_source = info;
            m_reopen = m_reopenNext;
            m_dropped = 0;
            emit sourceChanged();
        });
    };
    listener.fed = [this](Feed feed) {
        m_worker->setFeed(std::move(feed));
        onGuiThread([this] { emit fed(); });
    };
    listener.playingChanged = [this](bool playing) {
        onGuiThread([this, playing] {
            m_playing = playing;
            emit playingChanged(playing);
        });
    };
    listener.failed = [this](const Failure& failure) { onGuiThread([this, failure] { emit sourceFailed(failure); }); };
    listener.recovered = [this] { onGuiThread([this] { emit sourceRecovered(); }); };
    m_player = std::make_unique<Player>(listener);
}

void Session::open(Opener opener, bool isCamera, std::stop_source cancel)
{
    m_reopenNext = [this, opener, isCamera] { open(opener, isCamera); };
    const PixelAllocator allocator = [worker = m_worker.get()](std::size_t bytes) { return worker->allocate(bytes); };
    m_player->open([opener = std::move(opener), allocator] { return opener(allocator); }, isCamera, std::move(cancel));
}

void Session::setEdits(const Params& params, const Corrections& corrections, const Plan& plan)
{
    m_request.plan = plan.reference ? plan : Plan();
    m_request.corrections = corrections;
    m_request.params = params;
    m_worker->setRequest(m_request);
}

void Session::setPanes(const std::vector<PaneRequest>& panes)
{
    m_request.panes = panes;
    m_worker->setRequest(m_request);
}

void Session::setExtra(bool Extras::* extra, bool wanted)
{
    m_request.extras.*extra = wanted;
    m_worker->setRequest(m_request);
}

std::optional<Device> Session::openedDevice() const
{
    return m_worker->device();
}

void Session::switchDevice(int index)
{
    m_worker->switchDevice(index);
}

void Session::post(Job job)
{
    job.done = [this, done = std::move(job.done)](const QString& error) {
        onGuiThread([done, error] { done(error); });
    };
    m_worker->post(std::move(job));
}

std::optional<Frame> Session::newestFrame() const
{
    return m_worker->newestFrame();
}

bool Session::isIdle() const
{
    return m_worker->isIdle();
}

void Session::onGuiThread(const std::function<void()>& call)
{
    emit called(call, QPrivateSignal());
}

void Session::countShown(std::int64_t index)
{
    if (index <= m_shownIndex)
        return;
    m_dropped += index - std::exchange(m_shownIndex, index) - 1;
    ++m_shown;
}

void Session::receive()
{
    const std::optional<Output> output = m_worker->take();
    if (!output)
        return;
    const auto last = std::exchange(m_analysis, output->analysis);
    if (!m_playing || !last || last->take != m_analysis->take)
        m_shownIndex = m_analysis->result.frame.index - 1;
    countShown(m_analysis->result.frame.index);
    if (last != m_analysis)
        emit analysed();
    emit drawn(output->pictures);
}

} // namespace houghscope
