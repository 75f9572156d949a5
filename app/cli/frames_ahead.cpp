#include "app/cli/frames_ahead.h"

#include "core/error.h"

#include <algorithm>
#include <thread>

namespace houghscope {

FramesAhead::FramesAhead(BatchReader& reader, std::optional<Device> device, Detect detect)
    : m_reader(reader)
    , m_device(std::move(device))
    , m_detect(std::move(detect))
{
}

bool FramesAhead::hasRoom() const
{
    static const std::size_t maxFrames = std::clamp(std::thread::hardware_concurrency() / 2, 2U, 6U);
    // A pipeline holds up to 300 bytes for each pixel. With one more, they must leave most of the memory free.
    constexpr std::size_t bytesPerPixel = 8 * std::size_t{300};
    std::size_t pixels = 0;
    for (const Started& started : m_started)
        pixels += started.item.frame.size.area();
    return m_device && m_started.size() < maxFrames && pixels * bytesPerPixel < m_device->info().memoryBytes;
}

void FramesAhead::start(BatchItem item)
{
    Started& started = m_started.emplace_back(Started{std::move(item), {}, {}});
    if (!m_device || !started.item.error.empty())
        return;
    if (!m_idle.empty()) {
        started.analyzer = std::move(m_idle.back());
        m_idle.pop_back();
    }
    started.detected = std::async(std::launch::async, [this, &started, device = *m_device] {
        if (!started.analyzer)
            started.analyzer = std::make_unique<Analyzer>(device.withOwnQueue());
        return m_detect(*started.analyzer, started.item.frame);
    });
}

void FramesAhead::giveUp()
{
    m_device.reset();
    m_idle.clear();
    for (Started& started : m_started) {
        started.detected = {};
        started.analyzer.reset();
    }
}

std::optional<FramesAhead::Item> FramesAhead::next()
{
    while (m_started.empty() || (hasRoom() && m_reader.hasItem())) {
        std::optional<BatchItem> item = m_reader.next();
        if (!item)
            return {};
        start(std::move(*item));
    }
    Started& first = m_started.front();
    Item item{first.item, {}};
    try {
        if (first.detected.valid()) {
            item.detected = first.detected.get();
            m_idle.push_back(std::move(first.analyzer));
        }
    } catch (const Error&) {
        // Alone on the device it may succeed. If not, the caller knows how to recover, and what to report.
        giveUp();
    }
    m_started.pop_front();
    return item;
}

void FramesAhead::skip(qsizetype input)
{
    m_reader.skip(input);
    std::erase_if(m_started, [input](const Started& started) { return started.item.input == input; });
}

} // namespace houghscope
