#pragma once

#include "core/device.h"
#include "tests/bench/peers.h"

#include <QStringList>

namespace houghscope::bench {

struct Job {
    QString name;
    std::string flags;
    // NOLINTNEXTLINE(readability-redundant-member-init): lets it be left out.
    std::vector<Peer> peers = {};
    /// The folders of `labelled/` on which these settings are scored, as shapes of the job's name.
    // NOLINTNEXTLINE(readability-redundant-member-init): lets it be left out.
    QStringList labelled = {};
};

std::vector<Job> jobsFor(cv::Size size);

/// Prints the times of the pipeline and the job's peers on `pictures`, and their F1 unless `samples` is empty.
void printJob(const Device& device, const Job& job, const std::vector<cv::Mat>& pictures, double seconds,
              const QString& samples);

} // namespace houghscope::bench
