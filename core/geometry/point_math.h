#pragma once

#include "core/geometry.h"

#include <cmath>

namespace houghscope {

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

} // namespace houghscope
