#pragma once

/// The steps of a generated OpenCV program, in both languages. `$key$` stands for a value.
namespace houghscope::snippets {

struct Snippet {
    const char* python;
    const char* cpp;
};

inline constexpr Snippet head{R"(#!/usr/bin/env python3
"""Made by Houghscope. Prints `rho theta_deg` for each raw Hough line.

Usage: python3 THIS_FILE [INPUT [EDGES.png]]
This is not Houghscope's detector. Unless a comment says otherwise, OpenCV 4.13 or later gives the same edges and raw
lines. Its other shapes differ, in number too, and it has no ellipses, arcs, tracking or real units. For the very shapes
that Houghscope shows, take the program of `houghscope code --library houghscope`.
"""

import math
import sys

import cv2
import numpy as np

path = sys.argv[1] if len(sys.argv) > 1 else $path$
)",
                              R"(// Made by Houghscope. Prints `rho theta_deg` for each raw Hough line.
//
// Build: g++ -std=c++17 THIS_FILE $(pkg-config --cflags --libs opencv4)
// Usage: ./a.out [INPUT [EDGES.png]]
// This is not Houghscope's detector. Unless a comment says otherwise, OpenCV 4.13 or later gives the same edges and raw
// lines. Its other shapes differ, in number too, and it has no ellipses, arcs, tracking or real units. For the very shapes
// that Houghscope shows, take the program of `houghscope code --library houghscope`.

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>$video-header$

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

int main(int argc, char** argv)
{
    const char* path = argc > 1 ? argv[1] : $path$;
)"};

inline constexpr Snippet tail{"", "}\n"};

inline constexpr Snippet readPicture{"image = cv2.imread(path, $flags$)\n",
                                     "    cv::Mat image = cv::imread(path, $flags$);\n"};

inline constexpr Snippet readPage{R"(pages = cv2.imreadmulti(path, flags=$flags$)[1]
image = pages[$frame$] if len(pages) > $frame$ else None
)",
                                  R"(    std::vector<cv::Mat> pages;
    cv::imreadmulti(path, pages, $flags$);
    cv::Mat image = pages.size() > $frame$ ? pages[$frame$] : cv::Mat();
)"};

inline constexpr Snippet readVideo{R"(video = cv2.VideoCapture(path)
for _ in range($frame$):
    video.grab()
image = video.read()[1]
)",
                                   R"(    cv::VideoCapture video(path);
    for (int i = 0; i < $frame$; ++i)
        video.grab();
    cv::Mat image;
    video.read(image);
)"};

inline constexpr Snippet checkRead{R"(if image is None:
    sys.exit(f"cannot read {path}")
)",
                                   R"(    if (image.empty()) {
        std::fprintf(stderr, "cannot read %s\n", path);
        return 1;
    }
)"};

inline constexpr Snippet toColour{R"(if image.ndim == 2:
    image = cv2.cvtColor(image, cv2.COLOR_GRAY2BGR)
)",
                                  R"(    if (image.channels() == 1)
        cv::cvtColor(image, image, cv::COLOR_GRAY2BGR);
)"};

inline constexpr Snippet deepSamples{
    R"(if image.dtype != np.uint8:  # Stretched from the black point to the white point, and laid over white.
    black, white = float(np.float32($black-point$)), float(np.float32($white-point$))
    deep = image.astype(np.float32)
    colour = np.clip((deep[..., :3].astype(np.float64) - black) * (255 / (white - black)), 0, 255)
    alpha = deep[..., 3:] / np.float32($opaque$) if deep.shape[2] == 4 else 1
    image = np.nan_to_num(255.5 - (255 - colour) * alpha).astype(np.uint8)
)",
    R"(    if (image.depth() != CV_8U) { // Stretched from the black point to the white point, and laid over white.
        const double black = float($black-point$), white = float($white-point$);
        cv::Mat deep;
        image.convertTo(deep, CV_32F);
        image.create(deep.size(), CV_8UC3);
        image.forEach<cv::Vec3b>([&](cv::Vec3b& pixel, const int* at) {
            const float* samples = deep.ptr<float>(at[0], at[1]);
            const double alpha = deep.channels() == 4 ? samples[3] / float($opaque$) : 1;
            for (int i = 0; i < 3; ++i) {
                const double level = std::min(255.0, std::max(0.0, (samples[i] - black) * (255 / (white - black))));
                pixel[i] = uchar(255.5 - (255 - level) * alpha);
            }
        });
    }
)"};

inline constexpr Snippet overWhite{R"(if image.shape[2] == 4:  # Transparency lies over white.
    ink = 255 - image[..., :3].astype(np.int32)
    image = (255 - (ink * image[..., 3:] + 127) // 255).astype(np.uint8)
)",
                                   R"(    if (image.channels() == 4) { // Transparency lies over white.
        image.forEach<cv::Vec4b>([](cv::Vec4b& pixel, const int*) {
            for (int i = 0; i < 3; ++i)
                pixel[i] = 255 - ((255 - pixel[i]) * pixel[3] + 127) / 255;
        });
        cv::cvtColor(image, image, cv::COLOR_BGRA2BGR);
    }
)"};

inline constexpr Snippet gray{"\ngray = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)\n", R"(
    cv::Mat gray;
    cv::cvtColor(image, gray, cv::COLOR_BGR2GRAY);
)"};

inline constexpr Snippet channel{"\ngray = cv2.extractChannel(image, $plane$)\n", R"(
    cv::Mat gray;
    cv::extractChannel(image, gray, $plane$);
)"};

inline constexpr Snippet saturation{R"(
most, least = image.max(axis=2).astype(np.int32), image.min(axis=2)
gray = ((255 * (most - least) + most // 2) // np.maximum(most, 1)).astype(np.uint8)  # saturation
)",
                                    R"(
    cv::Mat gray(image.size(), CV_8U);
    image.forEach<cv::Vec3b>([&](const cv::Vec3b& pixel, const int* at) { // saturation
        const auto [least, most] = std::minmax({pixel[0], pixel[1], pixel[2]});
        gray.at<uchar>(at) = most ? (255 * (most - least) + most / 2) / most : 0;
    });
)"};

inline constexpr Snippet equalize{"gray = cv2.equalizeHist(gray)\n", "    cv::equalizeHist(gray, gray);\n"};

inline constexpr Snippet clahe{
    "gray = cv2.createCLAHE($clahe-clip$, ($clahe-tiles$, $clahe-tiles$)).apply(gray)\n",
    "    cv::createCLAHE($clahe-clip$, {$clahe-tiles$, $clahe-tiles$})->apply(gray, gray);\n"};

inline constexpr Snippet blur{"gray = cv2.GaussianBlur(gray, ($blur$, $blur$), 0)\n",
                              "    cv::GaussianBlur(gray, gray, {$blur$, $blur$}, 0);\n"};

inline constexpr Snippet canny{
    "edges = cv2.Canny(gray, $canny-low$, $canny-high$, apertureSize=$aperture$, L2gradient=$l2$)\n",
    R"(    cv::Mat edges;
    cv::Canny(gray, edges, $canny-low$, $canny-high$, $aperture$, $l2$);
)"};

inline constexpr Snippet inputEdges{"edges = cv2.threshold(gray, 0, 255, cv2.THRESH_BINARY)[1]\n",
                                    "    cv::Mat edges = gray > 0;\n"};

inline constexpr Snippet mask{R"(
mask = np.full_like(edges, $outside$)


def paint(shape: str, points: list[tuple[float, float]], value: int) -> None:
    """Sets the pixels whose centres lie in the region."""
    for y, row in enumerate(mask):
        xs = []
        if shape == "polygon":
            for (ax, ay), (bx, by) in zip(points[-1:] + points, points):
                if (ay <= y) != (by <= y):
                    xs.append(ax + (bx - ax) * ((y - ay) / (by - ay)))
        else:
            (ax, ay), (bx, by) = points
            height = (2 * y - ay - by) / (by - ay) if shape == "ellipse" and ay != by else 0
            half = abs(bx - ax) / 2 * math.sqrt(max(0, 1 - height * height))
            if min(ay, by) <= y <= max(ay, by):
                xs = [(ax + bx) / 2 - half, (ax + bx) / 2 + half]
        xs.sort()
        for left, right in zip(xs[::2], xs[1::2]):
            row[max(0, math.ceil(left)) : max(0, math.floor(right) + 1)] = value


)",
                              R"(
    // Sets the pixels whose centres lie in the region.
    cv::Mat mask(edges.size(), CV_8U, cv::Scalar($outside$));
    const auto paint = [&](const std::string& shape, const std::vector<cv::Point2d>& points, uchar value) {
        for (int y = 0; y < mask.rows; ++y) {
            std::vector<double> xs;
            cv::Point2d a = points.back();
            if (shape == "polygon") {
                for (const cv::Point2d& b : points) {
                    if ((a.y <= y) != (b.y <= y))
                        xs.push_back(a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y)));
                    a = b;
                }
            } else if (const cv::Point2d b = points.front(); std::min(a.y, b.y) <= y && y <= std::max(a.y, b.y)) {
                const double height = shape == "ellipse" && a.y != b.y ? (2 * y - b.y - a.y) / (a.y - b.y) : 0;
                const double half = std::abs(b.x - a.x) / 2 * std::sqrt(std::max(0.0, 1 - height * height));
                xs = {(a.x + b.x) / 2 - half, (a.x + b.x) / 2 + half};
            }
            std::sort(xs.begin(), xs.end());
            for (std::size_t i = 0; i + 1 < xs.size(); i += 2) {
                for (int x = std::max(0, cvCeil(xs[i])); x <= xs[i + 1] && x < mask.cols; ++x)
                    mask.at<uchar>(y, x) = value;
            }
        }
    };
)"};

inline constexpr Snippet region{"paint(\"$shape$\", $points$, $value$)\n",
                                "    paint(\"$shape$\", $points$, $value$);\n"};

inline constexpr Snippet applyMask{"edges &= mask\n", "    edges &= mask;\n"};

inline constexpr Snippet saveEdges{R"(if len(sys.argv) > 2:
    cv2.imwrite(sys.argv[2], edges)
)",
                                   R"(    if (argc > 2)
        cv::imwrite(argv[2], edges);
)"};

inline constexpr Snippet lines{R"(lines = cv2.HoughLines(edges, $rho-step$, $theta-step$ * math.pi / 180, $line-votes$,
                       min_theta=$theta-min$ * math.pi / 180, max_theta=$theta-max$ * math.pi / 180)
lines = [] if lines is None else lines.reshape(-1, 2).tolist()
)",
                               R"(    std::vector<cv::Vec2f> lines;
    cv::HoughLines(edges, lines, $rho-step$, $theta-step$ * CV_PI / 180, $line-votes$, 0, 0,
                   $theta-min$ * CV_PI / 180, $theta-max$ * CV_PI / 180);
)"};

inline constexpr Snippet printLines{
    R"(for rho, theta in lines[:$most-lines$]:
    print(f"{rho:.7g} {math.degrees(theta):.6g}")
)",
    R"(    for (std::size_t i = 0; i < std::min<std::size_t>(lines.size(), $most-lines$); ++i)
        std::printf("%.7g %.6g\n", lines[i][0], lines[i][1] * 180 / CV_PI);
)"};

inline constexpr Snippet printLinesInRanges{
    R"(ranges = $ranges$  # degrees; one may wrap through 180
room = [$most-lines$] * len(ranges)
for rho, theta in lines:
    degrees = round(math.degrees(theta), 4)
    for i, (start, end) in enumerate(ranges):
        if room[i] and (start <= degrees <= end if start <= end else start <= degrees or degrees <= end):
            room[i] -= 1
            print(f"{rho:.7g} {degrees:.6g}")
            break
)",
    R"(    const std::vector<cv::Vec2d> ranges = $ranges$; // degrees; one may wrap through 180
    std::vector<std::size_t> room(ranges.size(), $most-lines$);
    for (const cv::Vec2f& line : lines) {
        const double degrees = std::round(line[1] * 180.0 / CV_PI * 1e4) / 1e4;
        for (std::size_t i = 0; i < ranges.size(); ++i) {
            const bool after = ranges[i][0] <= degrees, before = degrees <= ranges[i][1];
            if (room[i] && (ranges[i][0] <= ranges[i][1] ? after && before : after || before)) {
                --room[i];
                std::printf("%.7g %.6g\n", line[0], degrees);
                break;
            }
        }
    }
)"};

inline constexpr Snippet segments{
    R"(segments = cv2.HoughLinesP(edges, $rho-step$, $theta-step$ * math.pi / 180, $segment-votes$,
                           minLineLength=$segment-length$, maxLineGap=$segment-gap$)
for segment in [] if segments is None else segments.reshape(-1, 4):
    print("segment", *segment, file=sys.stderr)
)",
    R"(    std::vector<cv::Vec4i> segments;
    cv::HoughLinesP(edges, segments, $rho-step$, $theta-step$ * CV_PI / 180, $segment-votes$, $segment-length$, $segment-gap$);
    for (const cv::Vec4i& s : segments)
        std::fprintf(stderr, "segment %d %d %d %d\n", s[0], s[1], s[2], s[3]);
)"};

inline constexpr Snippet circles{
    R"(circles = cv2.HoughCircles(gray, cv2.HOUGH_GRADIENT_ALT, 1.5, $centre-distance$, param1=$scharr-high$, param2=0.85,
                           minRadius=$least-radius$, maxRadius=$most-radius$)
for circle in [] if circles is None else circles.reshape(-1, 3):
    print("circle", *circle, file=sys.stderr)
)",
    R"(    std::vector<cv::Vec3f> circles;
    cv::HoughCircles(gray, circles, cv::HOUGH_GRADIENT_ALT, 1.5, $centre-distance$, $scharr-high$, 0.85, $least-radius$, $most-radius$);
    for (const cv::Vec3f& c : circles)
        std::fprintf(stderr, "circle %g %g %g\n", c[0], c[1], c[2]);
)"};

} // namespace houghscope::snippets
