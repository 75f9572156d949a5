#pragma once

#include "core/device.h"

#include <QStringList>

#include <opencv2/core/mat.hpp>

namespace houghscope::bench {

/// Prints how long a new process takes to its first result, with empty caches and with full ones, beside one that runs
/// a one-line kernel. Each is this program again, with `arguments` and --probe.
void printFirstResult(const QStringList& arguments);

/// What such a process does: `probe` is "one-line" or "defaults".
void runProbe(const Device& device, const QString& probe, const cv::Mat& picture);

} // namespace houghscope::bench
