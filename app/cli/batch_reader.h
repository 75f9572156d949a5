#pragma once

#include "app/io/source.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace houghscope {

/// A frame, or the reason why an input gives no more.
struct BatchItem {
    qsizetype input = 0; ///< Its place in the list of files.
    SourceInfo info;
    Frame frame;
    std::string error;
};

/// Decodes files ahead of the device, in order, dropping nothing and holding only a few frames.
class BatchReader {
public:
    BatchReader(QStringList files, std::int64_t maxFrames, PixelAllocator allocator);

    /// Waits for the next item; nothing at the end.
    std::optional<BatchItem> next();
    /// Whether next() would give one at once.
    bool hasItem();
    /// Gives no more of this input.
    void skip(qsizetype input);

private:
    void readAll(const std::stop_token& stop);
    /// Waits for room. False if no more of this input is wanted.
    bool push(BatchItem item, const std::stop_token& stop);

    QStringList m_files;
    std::int64_t m_maxFrames;
    PixelAllocator m_allocator;

    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::deque<BatchItem> m_items;
    qsizetype m_skipped = -1;
    bool m_ended = false;
    std::jthread m_thread;
};

} // namespace houghscope
