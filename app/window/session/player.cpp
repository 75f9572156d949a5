#include "app/window/session/player.h"

namespace houghscope {
namespace {

using namespace std::chrono_literals;

constexpr double secondsPerSlide = 0.5;
/// Further behind than this, playing goes on from now rather than rushing to catch up.
constexpr auto longestLag = 100ms;
constexpr auto pauseAfterFailure = 100ms;

} // namespace

Player::Player(Listener listener)
    : m_listener(std::move(listener))
    , m_thread([this] {
        for (Orders orders = awaitOrders(); !orders.stop; orders = awaitOrders()) {
            try {
                obey(orders);
                advance();
            } catch (const std::exception& error) {
                if (!orders.open || !isSuperseded())
                    m_listener.failed(Failure::of(error));
            }
        }
    })
{
}

Player::~Player()
{
    order([this](Orders& orders) {
        orders.stop = true;
        m_opening.request_stop();
        if (m_source)
            m_source->interrupt();
    });
    m_thread.join();
}

void Player::open(Opener opener, bool isCamera, std::stop_source cancel)
{
    order([&](Orders& orders) {
        std::exchange(m_opening, std::move(cancel)).request_stop();
        orders.open = std::move(opener);
        orders.playing.reset();
        orders.seek.reset();
        orders.steps = 0;
        if (isCamera && this->isCamera()) {
            orders.closesCamera = true;
            m_source->interrupt();
        }
    });
}

void Player::setPlaying(bool playing)
{
    order([=](Orders& orders) { orders.playing = playing; });
}

void Player::seek(std::int64_t index)
{
    order([=](Orders& orders) {
        orders.seek = index;
        orders.steps = 0;
    });
}

void Player::step(int frames)
{
    order([=](Orders& orders) {
        orders.steps += frames;
        orders.playing = false;
    });
}

void Player::setLooping(bool looping)
{
    order([=](Orders& orders) { orders.looping = looping; });
}

void Player::setSpeed(double speed)
{
    order([=](Orders& orders) { orders.speed = speed; });
}

void Player::order(const std::function<void(Orders&)>& change)
{
    const std::scoped_lock lock(m_mutex);
    Orders orders = m_orders.value_or(Orders());
    change(orders);
    m_orders = std::move(orders);
    m_ordered.notify_one();
}

Player::Orders Player::awaitOrders()
{
    std::unique_lock lock(m_mutex);
    const auto ordered = [this] { return m_orders.has_value(); };
    // A frozen camera is still read, so that it is current when it thaws and its faults are seen.
    if (m_source && (m_playing || isCamera()))
        m_ordered.wait_until(lock, m_due, ordered);
    else
        m_ordered.wait(lock, ordered);
    return std::exchange(m_orders, std::nullopt).value_or(Orders());
}

bool Player::isSuperseded()
{
    const std::scoped_lock lock(m_mutex);
    return m_orders && (m_orders->open || m_orders->stop);
}

void Player::obey(const Orders& orders)
{
    m_looping = orders.looping.value_or(m_looping);
    m_speed = orders.speed.value_or(m_speed);
    if (orders.closesCamera)
        replaceSource(nullptr, m_info);
    if (orders.open)
        switchSource(orders.open);
    if (orders.playing)
        play(*orders.playing);
    if (m_source && !isCamera() && (orders.seek || orders.steps != 0))
        jump(orders.seek.value_or(m_position) + orders.steps);
}

void Player::switchSource(const Opener& opener)
{
    m_lastFailure.clear();
    std::shared_ptr<Source> source = opener();
    const SourceInfo info = source->info();
    std::optional<Frame> first;
    if (info.kind == SourceKind::Picture || info.kind == SourceKind::Video) {
        first = source->next();
        if (!first)
            throw InputError(info.name.toStdString(), "it holds no picture");
    }

    replaceSource(std::move(source), info);
    m_listener.opened(info);
    m_waiting = std::move(first);
    m_nextIndex = m_waiting ? 1 : 0;
    m_position = 0;
    m_ended = false;
    m_due = Clock::now();
    ++m_take;
    play(info.kind != SourceKind::Picture && info.kind != SourceKind::Sequence);
    while (!isCamera() && !m_waiting && !m_ended && m_nextIndex < std::max<std::int64_t>(info.frameCount, 1))
        read();
    deliver();
}

void Player::replaceSource(std::shared_ptr<Source> source, const SourceInfo& info)
{
    // The old source is closed after the lock has gone.
    const std::scoped_lock lock(m_mutex);
    m_source.swap(source);
    m_info = info;
}

void Player::play(bool playing)
{
    playing = playing && m_source && m_info.kind != SourceKind::Picture;
    if (playing && !m_playing) {
        m_due = Clock::now();
        m_take += isCamera() ? 1 : 0;
        if (m_ended)
            jump(0);
    }
    m_playing = playing;
    m_listener.playingChanged(playing);
}

void Player::jump(std::int64_t index)
{
    index = std::max<std::int64_t>(m_info.frameCount > 0 ? std::min(index, m_info.frameCount - 1) : index, 0);
    m_take += index == m_position + 1 ? 0 : 1;
    m_position = index;
    m_due = Clock::now();
    if (m_info.kind == SourceKind::Sequence)
        reportRecovery();
    if (!m_waiting || m_waiting->index != index) {
        if (m_ended || std::exchange(m_nextIndex, index) != index)
            m_source->seek(index);
        m_nextIndex = index;
        read();
    }
    deliver();
}

void Player::advance()
{
    if (!m_source || Clock::now() < m_due)
        return;
    if (isCamera()) {
        if (read())
            reportRecovery();
        if (m_playing)
            deliver();
    } else if (m_playing) {
        deliver();
        read();
        if (m_waiting)
            schedule(*m_waiting);
        else if (m_ended)
            reachEnd();
    }
}

void Player::reachEnd()
{
    if (!m_looping || !std::exchange(m_fedSinceLoop, false)) {
        play(false);
        return;
    }
    m_source->seek(0);
    m_nextIndex = 0;
    ++m_take;
    read();
    if (m_waiting)
        schedule(*m_waiting);
}

void Player::schedule(const Frame& frame)
{
    double seconds = frame.timeSeconds - m_lastSeconds;
    if (m_info.framesPerSecond <= 0)
        seconds = secondsPerSlide;
    else if (seconds <= 0 || seconds > 10)
        seconds = 1 / m_info.framesPerSecond;
    m_due += std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds / m_speed));
    m_due = std::max(m_due, Clock::now() - longestLag);
}

bool Player::read()
{
    m_waiting.reset();
    m_ended = false;
    try {
        m_waiting = m_source->next();
        m_ended = !m_waiting && !isCamera();
    } catch (const std::exception& error) {
        report(Failure::of(error));
        m_due = Clock::now() + pauseAfterFailure;
    }
    m_nextIndex = m_waiting ? m_waiting->index + 1 : m_nextIndex + 1;
    return m_waiting.has_value();
}

void Player::deliver()
{
    auto frame = std::exchange(m_waiting, std::nullopt);
    if (!frame)
        return;
    m_position = frame->index;
    m_lastSeconds = frame->timeSeconds;
    m_fedSinceLoop = true;
    m_listener.fed({std::move(*frame), m_take});
}

void Player::report(const Failure& failure)
{
    if (std::exchange(m_lastFailure, failure.message) != failure.message)
        m_listener.failed(failure);
}

void Player::reportRecovery()
{
    if (!std::exchange(m_lastFailure, {}).isEmpty())
        m_listener.recovered();
}

} // namespace houghscope
