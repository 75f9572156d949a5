#pragma once

#include "core/result.h"
#include "tests/bench/npp_lines.h"

#include <opencv2/core/mat.hpp>

#include <functional>

namespace houghscope::bench {

/// Another library's way from a grey picture in host memory to shapes there.
struct Peer {
    const char* name;
    /// Empty if the peer's module is missing.
    std::function<std::vector<Shape>(const cv::Mat& gray)> find;
    bool needsGpu = false;
};

/// Says why, for each module that does not load.
void printMissingModules(bool hasGpu);

Peer houghLines(bool onGpu);
Peer houghLinesP(bool onGpu);
Peer lineSegmentDetector();
/// A largest radius of 0 is no limit.
Peer houghCircles(int radiusMin, int radiusMax);
Peer edgeDrawingSegments();
Peer edgeDrawingCircles();
Peer edgeDrawingCurves();

/// One for each picture, or none if the module is missing.
std::vector<std::unique_ptr<NppLines>> nppLinesFor(const std::vector<cv::Mat>& pictures);

/// 300 at 1080p.
int rawLineVotes(cv::Size size);
/// The flags under which the pipeline equals houghLines().
std::string rawLineFlags(cv::Size size);
/// Throws Error unless the lines are OpenCV's.
void checkRawLines(const cv::Mat& gray, const std::vector<Line>& lines);

} // namespace houghscope::bench
