#include "app/cli/batch_reader.h"

#include <algorithm>
#include <future>

namespace houghscope {
namespace {

constexpr std::size_t queueLength = 2;

/// A file being read, and the item last read from it.
class OpenInput {
public:
    OpenInput(const QString& path, qsizetype input, const PixelAllocator& allocator, const std::stop_token& stop)
    {
        m_item.input = input;
        m_item.info.name = path;
        read([&] {
            m_source = openInput(path, allocator, stop);
            m_item.info = m_source->info();
            return m_source->next();
        });
    }

    bool hasItem() const { return m_item.frame.pixels || !m_item.error.empty(); }
    const BatchItem& item() const { return m_item; }

    /// One bad page of a stack need not stop the others, so only a file that could not be opened ends with its error.
    void advance()
    {
        read([this] { return m_source ? m_source->next() : std::nullopt; });
    }

private:
    template <typename Next>
    void read(Next next)
    {
        m_item.frame = {};
        m_item.error.clear();
        try {
            m_item.frame = next().value_or(Frame{});
        } catch (const InputError& error) {
            m_item.error = error.what();
        } catch (const std::exception& error) {
            m_item.error = m_item.info.name.toStdString() + ": " + error.what();
            m_source.reset();
        }
    }

    std::unique_ptr<Source> m_source;
    BatchItem m_item;
};

} // namespace

BatchReader::BatchReader(QStringList files, std::int64_t maxFrames, PixelAllocator allocator)
    : m_files(std::move(files))
    , m_maxFrames(maxFrames)
    , m_allocator(std::move(allocator))
    , m_thread([this](const std::stop_token& stop) { readAll(stop); })
{
}

std::optional<BatchItem> BatchReader::next()
{
    std::unique_lock lock(m_mutex);
    m_changed.wait(lock, [this] { return m_ended || !m_items.empty(); });
    if (m_items.empty())
        return {};
    BatchItem item = std::move(m_items.front());
    m_items.pop_front();
    m_changed.notify_all();
    return item;
}

bool BatchReader::hasItem()
{
    const std::scoped_lock lock(m_mutex);
    return !m_items.empty();
}

void BatchReader::skip(qsizetype input)
{
    const std::scoped_lock lock(m_mutex);
    m_skipped = input;
    std::erase_if(m_items, [input](const BatchItem& item) { return item.input == input; });
    m_changed.notify_all();
}

bool BatchReader::push(BatchItem item, const std::stop_token& stop)
{
    std::unique_lock lock(m_mutex);
    m_changed.wait(lock, stop, [this] { return m_items.size() < queueLength; });
    if (stop.stop_requested() || item.input == m_skipped)
        return false;
    m_items.push_back(std::move(item));
    m_changed.notify_all();
    return true;
}

void BatchReader::readAll(const std::stop_token& stop)
{
    // A GPU detects faster than one core decodes a photo, so the first frames of several files are decoded at once.
    const std::size_t filesAhead = std::clamp(std::thread::hardware_concurrency() / 2, 1U, 6U);
    std::deque<std::future<OpenInput>> opening;
    const auto start = [&](qsizetype input) { return OpenInput(m_files.at(input), input, m_allocator, stop); };
    qsizetype started = 0;
    for (qsizetype input = 0; input < m_files.size() && !stop.stop_requested(); ++input) {
        for (; started < m_files.size() && opening.size() < filesAhead; ++started)
            opening.push_back(std::async(std::launch::async, start, started));
        OpenInput open = opening.front().get();
        opening.pop_front();
        for (std::int64_t count = 1; open.hasItem() && push(open.item(), stop) && count < m_maxFrames; ++count)
            open.advance();
    }
    const std::scoped_lock lock(m_mutex);
    m_ended = true;
    m_changed.notify_all();
}

} // namespace houghscope
