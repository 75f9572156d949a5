#pragma once

#include "core/device.h"

#include <opencv2/core.hpp>

namespace houghscope::bench {

/// Prints the time to find a key of about 100 px at any angle, with ten strewn over the picture; then that of teaching
/// it, and of finding ten times as many.
void printTemplates(const Device& device, const cv::Mat& picture, double seconds, bool hasPeers);

} // namespace houghscope::bench
