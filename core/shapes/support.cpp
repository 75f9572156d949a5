#include "core/shapes/support.h"

#include "core/shapes/shape_math.h"

#include <algorithm>

namespace houghscope {
namespace {

constexpr double leastReach = 1.5;
constexpr double straightTurn = 0.26; // The sine of 15 degrees.
constexpr double roundTurn = 0.38;    // The sine of 22.5 degrees.

double reachFor(double strokeWidth)
{
    return std::max(leastReach, strokeWidth / 2 + 0.5);
}

bool isOnLine(const EdgePoint& point, Point normal, double rho, double strokeWidth)
{
    return std::abs(dot(point.position, normal) - rho) <= reachFor(strokeWidth) &&
           std::abs(cross(point.normal, normal)) <= straightTurn;
}

} // namespace

std::vector<EdgePoint> pointsAlong(std::vector<EdgePoint> points, const Line& line, double strokeWidth)
{
    const Point normal = normalOf(line);
    std::erase_if(points, [&](const EdgePoint& point) { return !isOnLine(point, normal, line.rho, strokeWidth); });
    return points;
}

std::vector<EdgePoint> pointsAlong(std::vector<EdgePoint> points, const Segment& segment, double strokeWidth)
{
    const Point direction = normalized(segment.to - segment.from);
    const Point normal = perpendicular(direction);
    std::erase_if(points, [&](const EdgePoint& point) {
        return dot(point.position - segment.from, direction) < -1 || dot(point.position - segment.to, direction) > 1 ||
               !isOnLine(point, normal, dot(segment.from, normal), strokeWidth);
    });
    return points;
}

std::vector<EdgePoint> pointsAlong(std::vector<EdgePoint> points, const Circle& circle, double strokeWidth)
{
    const double reach = std::max(reachFor(strokeWidth), 2 * circle.residual);
    std::erase_if(points, [&](const EdgePoint& point) {
        const Point outward = point.position - circle.centre;
        const double distance = length(outward);
        return std::abs(distance - circle.radius) > reach ||
               std::abs(cross(point.normal, outward)) > roundTurn * distance;
    });
    return points;
}

} // namespace houghscope
