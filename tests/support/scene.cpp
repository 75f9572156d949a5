#include "tests/support/scene.h"

#include "core/geometry.h"

#include <opencv2/imgproc.hpp>

namespace houghscope::test {
namespace {

Point unit(double degrees)
{
    return {std::cos(toRadians(degrees)), std::sin(toRadians(degrees))};
}

cv::Rect2d around(Point centre, double tolerance)
{
    return {centre.x - tolerance - 2, centre.y - tolerance - 2, 2 * tolerance + 5, 2 * tolerance + 5};
}

double coverage(const std::function<double(Point)>& distance, Point pixel)
{
    constexpr int samples = 8;
    if (const double middle = distance(pixel); std::abs(middle) > 1)
        return middle < 0 ? 1 : 0;
    double covered = 0;
    for (int row = 0; row < samples; ++row) {
        for (int column = 0; column < samples; ++column) {
            const Point offset{(column + 0.5) / samples - 0.5, (row + 0.5) / samples - 0.5};
            covered += std::clamp(0.5 - samples * distance(pixel + offset), 0.0, 1.0);
        }
    }
    return covered / (samples * samples);
}

} // namespace

Example lineExample(Point from, Point to)
{
    return {kindOf(Line()), Segment{from, to}};
}

Line lineThrough(Point point, double thetaDeg)
{
    return {dot(point, unit(thetaDeg)), thetaDeg};
}

Scene::Scene(Size size, double background, std::uint64_t seed)
    : m_pixels(size.height, size.width, background)
    , m_random(seed * 0x9e3779b97f4a7c15U)
{
}

Point Scene::near(Point point, double spread)
{
    return point + Point{random(-spread, spread), random(-spread, spread)};
}

void Scene::paint(const std::function<double(Point)>& distance, double gray, cv::Rect2d bounds)
{
    const cv::Rect whole({}, m_pixels.size());
    const cv::Rect area = bounds.empty() ? whole : whole & cv::Rect(bounds);
    for (int y = area.y; y < area.br().y; ++y) {
        for (int x = area.x; x < area.br().x; ++x)
            m_pixels(y, x) = std::lerp(m_pixels(y, x), gray, coverage(distance, {1.0 * x, 1.0 * y}));
    }
}

void Scene::disc(Point centre, double radius, double gray)
{
    paint([&](Point p) { return length(p - centre) - radius; }, gray, around(centre, radius));
}

void Scene::ring(Point centre, double radius, double width, double gray)
{
    paint([&](Point p) { return std::abs(length(p - centre) - radius) - width / 2; }, gray,
          around(centre, radius + width));
}

void Scene::oval(Point centre, double radius, double ratio, double angleDeg, double gray)
{
    const Point axis = unit(angleDeg);
    const double minor = 2 * radius * ratio / (1 + ratio);
    paint([&](Point p) { return length({dot(p - centre, axis) * ratio, cross(axis, p - centre)}) - minor; }, gray,
          around(centre, minor / ratio));
}

void Scene::ellipse(const Ellipse& ellipse, double gray, double width)
{
    const Point axis = unit(ellipse.angleDeg);
    const auto outside = [&](Point p) {
        const Point round{dot(p - ellipse.centre, axis) / ellipse.a, cross(axis, p - ellipse.centre) / ellipse.b};
        const double tolerance = length(round) + 1e-9;
        return (tolerance - 1) * tolerance / (length({round.x / ellipse.a, round.y / ellipse.b}) + 1e-12);
    };
    paint([&](Point p) { return width > 0 ? std::abs(outside(p)) - width / 2 : outside(p); }, gray,
          around(ellipse.centre, ellipse.a + width));
}

void Scene::roundedBox(Point centre, Point halfSize, double corner, double angleDeg, double gray)
{
    const Point axis = unit(angleDeg);
    const auto outside = [&](Point p) {
        return length({std::max(std::abs(dot(p - centre, axis)) - halfSize.x + corner, 0.0),
                       std::max(std::abs(cross(axis, p - centre)) - halfSize.y + corner, 0.0)}) -
               corner;
    };
    paint(outside, gray, around(centre, length(halfSize)));
}

std::vector<Point> Scene::polygon(Point centre, double radius, int corners, double angleDeg, double gray)
{
    std::vector<Point> points;
    std::vector<Point> normals;
    for (int i = 0; i < corners; ++i) {
        points.push_back(centre + radius * unit(angleDeg + 360.0 * i / corners));
        normals.push_back(unit(angleDeg + 360.0 * (i + 0.5) / corners));
    }
    const auto distance = [&](Point p) {
        double farthest = -radius;
        for (std::size_t i = 0; i < points.size(); ++i)
            farthest = std::max(farthest, dot(p - points[i], normals[i]));
        return farthest;
    };
    paint(distance, gray, around(centre, radius));
    return points;
}

void Scene::halfPlane(const Line& line, double gray)
{
    paint([normal = unit(line.thetaDeg), &line](Point p) { return dot(p, normal) - line.rho; }, gray);
}

void Scene::stroke(Point from, Point to, double width, double gray)
{
    const Point middle = 0.5 * (from + to);
    const Point along = normalized(to - from);
    const double half = length(to - from) / 2;
    const auto distance = [&](Point p) {
        return std::max(std::abs(cross(along, p - middle)) - width / 2, std::abs(dot(along, p - middle)) - half);
    };
    paint(distance, gray, around(middle, half + width));
}

void Scene::stroke(const Line& line, double width, double gray)
{
    paint([&, normal = unit(line.thetaDeg)](Point p) { return std::abs(dot(p, normal) - line.rho) - width / 2; }, gray);
}

void Scene::blur(double sigma)
{
    cv::GaussianBlur(m_pixels, m_pixels, {}, sigma);
}

void Scene::shade(double minimum)
{
    for (int x = 0; x < m_pixels.cols; ++x)
        m_pixels.col(x) *= std::lerp(minimum, 1.0, 1.0 * x / m_pixels.cols);
}

void Scene::addNoise(double sigma)
{
    cv::Mat1d noise(m_pixels.size());
    m_random.fill(noise, cv::RNG::NORMAL, 0, sigma);
    m_pixels += noise;
}

void Scene::addTexture(cv::Rect area, double sigma)
{
    constexpr double grain = 1.5;
    cv::Mat1d noise(area.size());
    m_random.fill(noise, cv::RNG::NORMAL, 0, sigma * 2 * std::sqrt(std::numbers::pi) * grain);
    cv::GaussianBlur(noise, noise, {}, grain);
    m_pixels(area) += noise;
}

cv::Mat Scene::picture() const
{
    cv::Mat bytes;
    m_pixels.convertTo(bytes, CV_8U);
    return bytes;
}

} // namespace houghscope::test
