#include "tests/bench/peers.h"

#include "core/error.h"
#include "core/geometry/angles.h"

#include <opencv2/imgproc.hpp>
#include <opencv2/ximgproc/edge_drawing.hpp>

#include <algorithm>

namespace houghscope::bench {
namespace {

/// 300 at 1080p.
int votesFor(cv::Size size)
{
    return size.height * 300 / 1080;
}

template <typename Matrix>
Matrix cannyEdges(const cv::Mat& gray)
{
    Matrix blurred;
    Matrix edges;
    if constexpr (std::is_same_v<Matrix, cv::UMat>) {
        cv::UMat uploaded;
        gray.copyTo(uploaded);
        cv::GaussianBlur(uploaded, blurred, {5, 5}, 0);
    } else {
        cv::GaussianBlur(gray, blurred, {5, 5}, 0);
    }
    cv::Canny(blurred, edges, 50, 150);
    return edges;
}

template <typename Find>
std::size_t findOnEdges(const cv::Mat& gray, bool onGpu, const Find& find)
{
    cv::Mat found;
    if (onGpu) {
        cv::UMat onDevice;
        find(cannyEdges<cv::UMat>(gray), onDevice);
        onDevice.copyTo(found);
    } else {
        find(cannyEdges<cv::Mat>(gray), found);
    }
    return found.total();
}

} // namespace

std::size_t houghLines(const cv::Mat& gray, bool onGpu)
{
    return findOnEdges(gray, onGpu, [&](cv::InputArray edges, cv::OutputArray lines) {
        cv::HoughLines(edges, lines, 1, CV_PI / 180, votesFor(gray.size()));
    });
}

std::size_t houghLinesP(const cv::Mat& gray, bool onGpu)
{
    return findOnEdges(gray, onGpu, [](cv::InputArray edges, cv::OutputArray segments) {
        cv::HoughLinesP(edges, segments, 1, CV_PI / 180, 50, 20, 3);
    });
}

std::size_t houghCircles(const cv::Mat& gray, bool /*onGpu*/)
{
    cv::Mat blurred;
    cv::GaussianBlur(gray, blurred, {5, 5}, 0);
    std::vector<cv::Vec3f> circles;
    cv::HoughCircles(blurred, circles, cv::HOUGH_GRADIENT_ALT, 1.5, 10, 300, 0.85, 10, 100);
    return circles.size();
}

std::size_t edgeDrawingEllipses(const cv::Mat& gray, bool /*onGpu*/)
{
    const cv::Ptr<cv::ximgproc::EdgeDrawing> detector = cv::ximgproc::createEdgeDrawing();
    detector->detectEdges(gray);
    std::vector<cv::Vec6d> ellipses;
    detector->detectEllipses(ellipses);
    return ellipses.size();
}

std::size_t allThree(const cv::Mat& gray, bool onGpu)
{
    return houghLines(gray, onGpu) + houghLinesP(gray, onGpu) + houghCircles(gray, onGpu);
}

std::string rawLineFlags(cv::Size size)
{
    return "--find lines --line-refine off --max-lines 0 --blur 5 --norm l1 --canny-low 50 --canny-high 150 "
           "--line-votes " +
           std::to_string(votesFor(size));
}

void checkRawLines(const cv::Mat& gray, const std::vector<Line>& lines)
{
    std::vector<cv::Vec3f> expected;
    cv::HoughLines(cannyEdges<cv::Mat>(gray), expected, 1, CV_PI / 180, votesFor(gray.size()));
    const auto isSame = [](const Line& line, const cv::Vec3f& other) {
        return line.rho == other[0] && std::abs(line.thetaDeg - toDegrees(other[1])) < 1e-3 &&
               line.votes == static_cast<int>(other[2]);
    };
    if (!std::ranges::equal(lines, expected, isSame))
        throw Error("the raw lines differ from OpenCV's");
}

} // namespace houghscope::bench
