#include "tests/bench/peers.h"

#include "core/error.h"
#include "core/geometry.h"
#include "tests/bench/edge_drawing.h"

#include <QCoreApplication>
#include <QLibrary>

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace houghscope::bench {
namespace {

constexpr const char* edgeDrawingModule = "houghscope-edge-drawing";
constexpr const char* nppModule = "houghscope-npp";

QString pathOf(const char* module)
{
    return QCoreApplication::applicationDirPath() + "/" + module + ".so";
}

/// Null if the module cannot be loaded.
template <typename Function>
Function* fromModule(const char* module, const char* function)
{
    return reinterpret_cast<Function*>(QLibrary::resolve(pathOf(module), function));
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

template <typename Found, typename Find>
std::vector<Found> findOnEdges(const cv::Mat& gray, bool onGpu, const Find& find)
{
    std::vector<Found> found;
    if (onGpu) {
        cv::UMat onDevice;
        find(cannyEdges<cv::UMat>(gray), onDevice);
        if (!onDevice.empty())
            onDevice.getMat(cv::ACCESS_READ).copyTo(found);
    } else {
        find(cannyEdges<cv::Mat>(gray), found);
    }
    return found;
}

template <typename Ends>
std::vector<Shape> toSegments(const std::vector<Ends>& found)
{
    std::vector<Shape> segments;
    segments.reserve(found.size());
    for (const Ends& one : found) {
        const cv::Vec4d ends = one;
        segments.emplace_back(Segment{{ends[0], ends[1]}, {ends[2], ends[3]}});
    }
    return segments;
}

/// With `onlyCircles`, mild ovals become circles of their area and the rest are dropped, as Houghscope does it.
Peer edgeDrawingConics(bool onlyCircles)
{
    auto* const detect = fromModule<decltype(edgeDrawingEllipses)>(edgeDrawingModule, "edgeDrawingEllipses");
    if (detect == nullptr)
        return {"EdgeDrawing", nullptr};
    return {"EdgeDrawing", [=](const cv::Mat& gray) {
                constexpr double mildRatio = 0.8;
                std::vector<cv::Vec6d> found;
                detect(gray, found);
                std::vector<Shape> shapes;
                for (const cv::Vec6d& conic : found) {
                    const Point centre{conic[0], conic[1]};
                    const double a = conic[2] + std::max(conic[3], conic[4]);
                    const double b = conic[2] + std::min(conic[3], conic[4]);
                    if (!onlyCircles)
                        shapes.emplace_back(Ellipse{centre, a, b, conic[5] + (conic[3] < conic[4] ? 90 : 0)});
                    else if (b >= mildRatio * a)
                        shapes.emplace_back(Circle{centre, std::sqrt(a * b)});
                }
                return shapes;
            }};
}

} // namespace

void printMissingModules(bool hasGpu)
{
    for (const char* module : {edgeDrawingModule, nppModule}) {
        if (QLibrary library(pathOf(module)); (hasGpu || module != nppModule) && !library.load())
            std::printf("A peer is left out. %s\n", qPrintable(library.errorString()));
    }
}

Peer houghLines(bool onGpu)
{
    const auto find = [onGpu](const cv::Mat& gray) {
        const auto vote = [&](cv::InputArray edges, cv::OutputArray lines) {
            cv::HoughLines(edges, lines, 1, CV_PI / 180, rawLineVotes(gray.size()));
        };
        std::vector<Shape> lines;
        for (const cv::Vec2f& line : findOnEdges<cv::Vec2f>(gray, onGpu, vote))
            lines.emplace_back(Line{line[0], toDegrees(line[1])});
        return lines;
    };
    return {onGpu ? "HoughLines, OpenCL" : "HoughLines", find, onGpu};
}

Peer houghLinesP(bool onGpu)
{
    const auto find = [onGpu](const cv::Mat& gray) {
        return toSegments(findOnEdges<cv::Vec4i>(gray, onGpu, [](cv::InputArray edges, cv::OutputArray segments) {
            cv::HoughLinesP(edges, segments, 1, CV_PI / 180, 50, 20, 3);
        }));
    };
    return {onGpu ? "HoughLinesP, OpenCL" : "HoughLinesP", find, onGpu};
}

Peer lineSegmentDetector()
{
    return {"LSD", [detector = cv::createLineSegmentDetector()](const cv::Mat& gray) {
                std::vector<cv::Vec4f> found;
                detector->detect(gray, found);
                return toSegments(found);
            }};
}

Peer houghCircles(int radiusMin, int radiusMax)
{
    return {"HoughCircles", [=](const cv::Mat& gray) {
                cv::Mat blurred;
                cv::GaussianBlur(gray, blurred, {5, 5}, 0);
                std::vector<cv::Vec3f> found;
                cv::HoughCircles(blurred, found, cv::HOUGH_GRADIENT_ALT, 1.5, 10, 300, 0.85, radiusMin, radiusMax);
                std::vector<Shape> circles;
                circles.reserve(found.size());
                for (const cv::Vec3f& circle : found)
                    circles.emplace_back(Circle{{circle[0], circle[1]}, circle[2]});
                return circles;
            }};
}

Peer edgeDrawingSegments()
{
    auto* const detect = fromModule<decltype(edgeDrawingLines)>(edgeDrawingModule, "edgeDrawingLines");
    if (detect == nullptr)
        return {"EdgeDrawing", nullptr};
    return {"EdgeDrawing", [=](const cv::Mat& gray) {
                std::vector<cv::Vec4f> found;
                detect(gray, found);
                return toSegments(found);
            }};
}

Peer edgeDrawingCircles()
{
    return edgeDrawingConics(true);
}

Peer edgeDrawingCurves()
{
    return edgeDrawingConics(false);
}

std::vector<std::unique_ptr<NppLines>> nppLinesFor(const std::vector<cv::Mat>& pictures)
{
    std::vector<std::unique_ptr<NppLines>> runs;
    if (auto* const open = fromModule<decltype(openNppLines)>(nppModule, "openNppLines")) {
        for (const cv::Mat& picture : pictures)
            open(picture.data, picture.cols, picture.rows, runs.emplace_back());
    }
    return runs;
}

int rawLineVotes(cv::Size size)
{
    return size.height * 300 / 1080;
}

std::string rawLineFlags(cv::Size size)
{
    return "--find lines --line-refine off --max-lines 0 --blur 5 --norm l1 --canny-low 50 --canny-high 150 "
           "--line-votes " +
           std::to_string(rawLineVotes(size));
}

void checkRawLines(const cv::Mat& gray, const std::vector<Line>& lines)
{
    std::vector<cv::Vec3f> expected;
    cv::HoughLines(cannyEdges<cv::Mat>(gray), expected, 1, CV_PI / 180, rawLineVotes(gray.size()));
    const auto isSame = [](const Line& line, const cv::Vec3f& other) {
        return line.rho == other[0] && std::abs(line.thetaDeg - toDegrees(other[1])) < 1e-3 &&
               line.votes == static_cast<int>(other[2]);
    };
    if (!std::ranges::equal(lines, expected, isSame))
        throw Error("the raw lines differ from OpenCV's");
}

} // namespace houghscope::bench
