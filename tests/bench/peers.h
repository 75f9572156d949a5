#pragma once

#include "core/result.h"

#include <opencv2/core/mat.hpp>

namespace houghscope::bench {

/// OpenCV's way to the same shapes, from a grey picture in host memory to results there. Each returns their number.
/// With `onGpu` it takes OpenCV's OpenCL path.
using Peer = std::size_t (*)(const cv::Mat& gray, bool onGpu);

std::size_t houghLines(const cv::Mat& gray, bool onGpu);
std::size_t houghLinesP(const cv::Mat& gray, bool onGpu);
/// Has no OpenCL path.
std::size_t houghCircles(const cv::Mat& gray, bool onGpu);
/// EdgeDrawing, which has none either.
std::size_t edgeDrawingEllipses(const cv::Mat& gray, bool onGpu);
std::size_t allThree(const cv::Mat& gray, bool onGpu);

/// The flags under which the pipeline equals houghLines().
std::string rawLineFlags(cv::Size size);
/// Throws Error unless the lines are OpenCV's.
void checkRawLines(const cv::Mat& gray, const std::vector<Line>& lines);

} // namespace houghscope::bench
