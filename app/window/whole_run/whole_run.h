#pragma once

#include "core/analyzer.h"
#include "core/verdicts.h"

#include <QString>

#include <mutex>
#include <stop_token>

namespace houghscope {

/// One pass over every frame of a video or a folder, on a device queue of its own.
class WholeRun {
public:
    struct Order {
        QString source;
        Params params;
        DeviceOptions device;
        /// Where a report is to be saved, if anywhere.
        QString reportPath;
        Corrections corrections; ///< For the report and the plan.
        Plan plan;
    };

    struct Fault {
        std::int64_t index = 0;
        QString message;
    };

    /// What has been done since the last take().
    struct News {
        std::vector<Analysis> frames;   ///< Without pixels, and before any correction.
        std::vector<CountedPart> parts; ///< If the plan has checks.
        std::vector<Fault> faults;
        bool hasEnded = false;
        QString error; ///< What ended it early.
    };

    /// Blocks until the end. A run that is stopped saves no report.
    void perform(const Order& order, const std::stop_token& stop);
    /// May be called from any thread.
    News take();

private:
    void publish(std::optional<CountedPart> part);
    void analyseAll(const Order& order, const std::stop_token& stop);

    std::mutex m_mutex;
    News m_news;
};

} // namespace houghscope
