#include "core/tuning/example.h"

#include <algorithm>
#include <limits>

namespace houghscope {
namespace {

constexpr double unlike = std::numeric_limits<double>::infinity();
// The sine of 10 degrees. Without it, a short stretch would fit any line that crosses it.
constexpr double maxTurn = 0.17;
// A segment may leave this share of an example uncovered.
constexpr double maxUncovered = 0.4;

template <typename Shape>
std::optional<std::size_t> nearest(const std::vector<Shape>& shapes, const Example& example)
{
    const auto best = std::ranges::min_element(shapes, {}, [&](const Shape& shape) { return misfit(shape, example); });
    if (best == shapes.end() || misfit(*best, example) > 1)
        return std::nullopt;
    return best - shapes.begin();
}

} // namespace

Example straightExample(Point from, Point to, const FindParams& find)
{
    return find.segments ? Example(Segment{from, to}) : Example(LineSpan{from, to});
}

bool& findsKindOf(FindParams& find, const Example& example)
{
    if (std::holds_alternative<Circle>(example))
        return find.circles;
    return std::holds_alternative<Segment>(example) ? find.segments : find.lines;
}

double toleranceOf(const Example& example)
{
    if (const auto stretch = stretchOf(example))
        return 3.5 + 0.01 * lengthOf(*stretch);
    return 1.5 + 0.1 * std::get<Circle>(example).radius;
}

double misfit(const Line& line, const Example& example)
{
    const auto* span = std::get_if<LineSpan>(&example);
    if (span == nullptr)
        return unlike;
    const double first = offsetFrom(line, span->from);
    const double last = offsetFrom(line, span->to);
    if (std::abs(last - first) >= maxTurn * length(span->to - span->from))
        return unlike;
    return std::max(std::abs(first), std::abs(last)) / toleranceOf(example);
}

double misfit(const Segment& segment, const Example& example)
{
    const auto* drawn = std::get_if<Segment>(&example);
    if (drawn == nullptr || drawn->from == drawn->to)
        return unlike;
    const Point along = normalized(drawn->to - drawn->from);
    const auto local = [&](Point p) { return Point{dot(p - drawn->from, along), cross(along, p - drawn->from)}; };
    const Point a = local(segment.from);
    const Point b = local(segment.to);
    if (std::abs(b.y - a.y) >= maxTurn * lengthOf(segment))
        return unlike;
    const double start = std::max(std::min(a.x, b.x), 0.0);
    const double end = std::min(std::max(a.x, b.x), lengthOf(*drawn));
    const auto aside = [&](double x) { return std::abs(std::lerp(a.y, b.y, (x - a.x) / (b.x - a.x))); };
    return std::max(std::max(aside(start), aside(end)) / toleranceOf(example),
                    (1 - (end - start) / lengthOf(*drawn)) / maxUncovered);
}

double misfit(const Circle& circle, const Example& example)
{
    const auto* drawn = std::get_if<Circle>(&example);
    if (drawn == nullptr)
        return unlike;
    // A shift moves the outline by 2 / pi of its length, on average.
    const double shift = 2 / std::numbers::pi * length(circle.centre - drawn->centre);
    return (shift + std::abs(circle.radius - drawn->radius)) / toleranceOf(example);
}

std::optional<std::size_t> findExample(const Result& result, const Example& example)
{
    if (std::holds_alternative<Circle>(example))
        return nearest(result.circles, example);
    return std::holds_alternative<Segment>(example) ? nearest(result.segments, example)
                                                    : nearest(result.lines, example);
}

std::optional<Segment> stretchOf(const Example& example)
{
    if (const auto* span = std::get_if<LineSpan>(&example))
        return Segment{span->from, span->to};
    const auto* segment = std::get_if<Segment>(&example);
    return segment != nullptr ? std::optional(*segment) : std::nullopt;
}

} // namespace houghscope
