#pragma once

#include <cmath>
#include <cstddef>
#include <numbers>

namespace houghscope {

struct Size {
    int width = 0;
    int height = 0;

    std::size_t area() const { return static_cast<std::size_t>(width) * static_cast<std::size_t>(height); }
    bool operator==(const Size&) const = default;
};

/// In pixels of the upright, full-size picture; (0, 0) is the centre of the top-left pixel.
struct Point {
    double x = 0;
    double y = 0;

    bool operator==(const Point&) const = default;
};

struct Segment {
    Point from;
    Point to;

    bool operator==(const Segment&) const = default;
};

constexpr Point operator+(Point a, Point b)
{
    return {a.x + b.x, a.y + b.y};
}

constexpr Point operator-(Point a, Point b)
{
    return {a.x - b.x, a.y - b.y};
}

constexpr Point operator*(double factor, Point p)
{
    return {factor * p.x, factor * p.y};
}

constexpr double dot(Point a, Point b)
{
    return a.x * b.x + a.y * b.y;
}

constexpr double cross(Point a, Point b)
{
    return a.x * b.y - a.y * b.x;
}

constexpr Point perpendicular(Point p)
{
    return {-p.y, p.x};
}

/// By the angle of the unit vector `by`.
constexpr Point turned(Point vector, Point by)
{
    return vector.x * by + vector.y * perpendicular(by);
}

inline double length(Point p)
{
    return std::sqrt(dot(p, p));
}

inline double distance(Point a, Point b)
{
    return std::hypot(a.x - b.x, a.y - b.y);
}

inline Point normalized(Point p)
{
    return 1 / length(p) * p;
}

constexpr double toRadians(double degrees)
{
    return degrees * std::numbers::pi / 180;
}

constexpr double toDegrees(double radians)
{
    return radians * 180 / std::numbers::pi;
}

inline Point unitVector(double degrees)
{
    return {std::cos(toRadians(degrees)), std::sin(toRadians(degrees))};
}

} // namespace houghscope
