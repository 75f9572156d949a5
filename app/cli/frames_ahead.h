#pragma once

#include "app/cli/batch_reader.h"
#include "core/analyzer.h"

#include <future>
#include <list>

namespace houghscope {

struct DetectedFrame {
    Analysis analysis;
    std::string text; ///< As it is printed, unless there is an inspection.
};

/// One frame leaves a GPU waiting for the host, so this works on several at once, each with an analyzer of its own. No
/// frame's result may depend on another's.
class FramesAhead {
public:
    using Detect = std::function<DetectedFrame(Analyzer&, const Frame&)>;

    struct Item : BatchItem {
        /// None if the caller must do the work. That is so for all frames once one has failed.
        std::optional<DetectedFrame> detected;
    };

    /// Without a device it only passes the reader's items on.
    FramesAhead(BatchReader& reader, std::optional<Device> device, Detect detect);

    /// In the reader's order. It never waits for a later frame to arrive.
    std::optional<Item> next();
    /// Gives no more of this input.
    void skip(qsizetype input);

private:
    struct Started {
        BatchItem item;
        std::unique_ptr<Analyzer> analyzer;
        std::future<DetectedFrame> detected;
    };

    bool hasRoom() const;
    void start(BatchItem item);
    void giveUp();

    BatchReader& m_reader;
    std::optional<Device> m_device;
    Detect m_detect;
    std::vector<std::unique_ptr<Analyzer>> m_idle;
    std::list<Started> m_started; ///< Last, since each waits for its thread as it ends.
};

} // namespace houghscope
