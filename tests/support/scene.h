#pragma once

#include "core/example.h"

#include <opencv2/core.hpp>

#include <functional>

namespace houghscope::test {

/// A grey picture drawn with exact geometry: each pixel takes the share of it that a shape covers.
class Scene {
public:
    Scene(Size size, double background, std::uint64_t seed);

    double random(double low, double high) { return m_random.uniform(low, high); }
    /// Within `spread` of a point, in both directions.
    Point near(Point point, double spread);

    /// `distance` is negative inside the shape, and changes by at most about 1 a pixel.
    void paint(const std::function<double(Point)>& distance, double gray, cv::Rect2d bounds = {});
    void disc(Point centre, double radius, double gray);
    void ring(Point centre, double radius, double width, double gray);
    /// `ratio` is that of the axes; their mean is `radius`.
    void oval(Point centre, double radius, double ratio, double angleDeg, double gray);
    /// Filled, or with a `width` drawn.
    void ellipse(const Ellipse& ellipse, double gray, double width = 0);
    /// `corner` is the radius of the corners.
    void roundedBox(Point centre, Point halfSize, double corner, double angleDeg, double gray);
    /// Returns the corners.
    std::vector<Point> polygon(Point centre, double radius, int corners, double angleDeg, double gray);
    void halfPlane(const Line& line, double gray);
    void stroke(Point from, Point to, double width, double gray);
    void stroke(const Line& line, double width, double gray);

    void blur(double sigma);
    /// Dims the picture steadily from the right border to `minimum` at the left one.
    void shade(double minimum);
    void addNoise(double sigma);
    /// Adds blotches a few pixels wide, like gravel or foliage.
    void addTexture(cv::Rect area, double sigma);

    Size size() const { return {m_pixels.cols, m_pixels.rows}; }
    cv::Mat picture() const;

private:
    cv::Mat1d m_pixels;
    cv::RNG m_random;
};

Line lineThrough(Point point, double thetaDeg);
/// The whole line, known by this segment of it.
Example lineExample(Point from, Point to);

} // namespace houghscope::test
