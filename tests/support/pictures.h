#pragma once

#include "core/pipeline.h"

#include <opencv2/core/mat.hpp>

namespace houghscope::test {

/// From CV_8UC1 or, as BGR, CV_8UC3.
Frame toFrame(const cv::Mat& picture, const PixelAllocator& allocate = allocatePixels);
cv::Mat toMat(const Plane<std::uint8_t>& plane);

/// Blobs, strokes and noise in colour: weak and strong edges in every direction, up to the borders.
cv::Mat randomPicture(cv::Size size, std::uint64_t seed);

/// The defaults with flags applied, such as "--blur 3 --find lines".
Params paramsFrom(std::string_view flags);

/// One for each variant, kept so that kernels load once.
const Device& deviceFor(KernelVariant variant);
Pipeline& pipelineFor(KernelVariant variant);

} // namespace houghscope::test
