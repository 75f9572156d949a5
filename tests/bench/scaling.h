#pragma once

#include "core/device.h"

#include <opencv2/core/mat.hpp>

namespace houghscope::bench {

/// Prints how time and memory follow the work: more pixels, pure noise, and very many circles.
void printScaling(const Device& device, const cv::Mat& picture, double seconds);

/// Prints the time from a moved slider to the new picture in host memory, on a 1080p still.
void printSliders(const Device& device, const cv::Mat& picture, double seconds);

} // namespace houghscope::bench
