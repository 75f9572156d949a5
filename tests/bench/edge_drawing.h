#pragma once

#include <opencv2/core/mat.hpp>

// In the module houghscope-edge-drawing, at OpenCV's default settings.
extern "C" void edgeDrawingLines(const cv::Mat& gray, std::vector<cv::Vec4f>& lines);
/// A circle is x, y, r, 0, 0, 0 and an ellipse is x, y, 0, its semi-axes and the direction of the first in degrees.
extern "C" void edgeDrawingEllipses(const cv::Mat& gray, std::vector<cv::Vec6d>& ellipses);
