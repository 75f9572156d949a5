#include "tests/support/matching.h"

#include "core/geometry.h"

#include <opencv2/core.hpp>

#include <algorithm>

namespace houghscope::test {
namespace {

std::string describe(const Circle& circle)
{
    return cv::format("(%.2f, %.2f, r %.2f)", circle.centre.x, circle.centre.y, circle.radius);
}

std::string describe(const Segment& segment)
{
    return cv::format("(%.1f, %.1f to %.1f, %.1f)", segment.from.x, segment.from.y, segment.to.x, segment.to.y);
}

std::string describe(const Line& line)
{
    return cv::format("(rho %.2f, theta %.2f, %d votes)", line.rho, line.thetaDeg, line.votes);
}

template <typename Shape, typename IsClose>
std::string compare(std::vector<Shape> found, const std::vector<Shape>& wanted, const IsClose& isClose)
{
    std::string faults;
    for (const Shape& shape : wanted) {
        const auto match = std::ranges::find_if(found, [&](const Shape& other) { return isClose(shape, other); });
        if (match == found.end())
            faults += " missed " + describe(shape);
        else
            found.erase(match);
    }
    for (const Shape& shape : found)
        faults += " extra " + describe(shape);
    return faults;
}

} // namespace

std::string mismatch(const std::vector<Circle>& found, const std::vector<Circle>& wanted, double tolerance)
{
    return compare(found, wanted, [&](const Circle& a, const Circle& b) {
        return length(a.centre - b.centre) <= tolerance && std::abs(a.radius - b.radius) <= tolerance;
    });
}

std::string mismatch(const std::vector<Segment>& found, const std::vector<Segment>& wanted, double tolerance)
{
    const auto isNear = [&](Point a, Point b) { return length(a - b) <= tolerance; };
    return compare(found, wanted, [&](const Segment& a, const Segment& b) {
        return (isNear(a.from, b.from) && isNear(a.to, b.to)) || (isNear(a.from, b.to) && isNear(a.to, b.from));
    });
}

std::string mismatch(const std::vector<Line>& found, const std::vector<Line>& wanted, Point anchor, double tolerance,
                     double toleranceDeg)
{
    const auto offset = [&](const Line& line) {
        const Point normal{std::cos(toRadians(line.thetaDeg)), std::sin(toRadians(line.thetaDeg))};
        return (line.rho - dot(anchor, normal)) * normal;
    };
    return compare(found, wanted, [&](const Line& a, const Line& b) {
        const double turn = std::remainder(a.thetaDeg - b.thetaDeg, 180);
        return std::abs(turn) <= toleranceDeg &&
               length(offset(a) - offset(b)) <= tolerance + length(offset(a)) * std::abs(toRadians(turn));
    });
}

} // namespace houghscope::test
