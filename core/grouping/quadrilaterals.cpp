#include "core/curve.h"
#include "core/derived.h"
#include "core/grouping/rulings.h"
#include "core/region.h"

#include <algorithm>
#include <cmath>

namespace houghscope {
namespace {

constexpr std::size_t maxSegments = 1500;
constexpr std::size_t maxSides = 64;
constexpr double minSideLength = 12;
/// The sine of the sharpest corner.
constexpr double minCornerSine = 0.5;
/// Of each side, and of all four, the share that segments must run along.
constexpr double minSideCover = 0.65;
constexpr double minCover = 0.85;
/// Sides within so many pixels and this share of their length are one.
constexpr double sameSide = 3;
constexpr double sameSideShare = 0.02;
/// Whether a line goes on past a corner is seen within this share of the side.
constexpr double pastCornerShare = 0.08;

struct Side {
    Ruling ruling;
    Point way;
    std::vector<std::pair<double, double>> spans; ///< Along it; sorted and apart.

    explicit Side(Ruling own)
        : ruling(std::move(own))
        , way(wayOf(ruling.line))
    {
        std::vector<std::pair<double, double>> all;
        all.reserve(ruling.parts.size());
        for (const Segment& part : ruling.parts)
            all.emplace_back(along(part.from), along(part.to));
        std::ranges::sort(all);
        for (const auto& span : all) {
            if (spans.empty() || span.first > spans.back().second)
                spans.push_back(span);
            spans.back().second = std::max(spans.back().second, span.second);
        }
    }

    double along(Point point) const { return dot(point - ruling.line.from, way); }

    double covered(double from, double to) const
    {
        double sum = 0;
        for (const auto& [start, end] : spans)
            sum += std::max(0.0, std::min(end, std::max(from, to)) - std::max(start, std::min(from, to)));
        return sum;
    }
};

std::vector<Side> sidesOf(std::span<const Segment> segments)
{
    std::vector<Side> sides;
    for (Ruling& ruling : rulingsOf(segments.first(std::min(segments.size(), maxSegments))))
        sides.emplace_back(std::move(ruling));
    std::ranges::stable_sort(sides, std::greater{},
                             [](const Side& side) { return side.covered(0, lengthOf(side.ruling.line)); });
    sides.erase(sides.begin() + static_cast<std::ptrdiff_t>(std::min(sides.size(), maxSides)), sides.end());
    return sides;
}

struct Loop {
    std::array<std::size_t, 4> sides;
    std::array<Point, 4> corners; ///< Each is where its side begins.
    double covered = 0;
    double perimeter = 0;
    bool standsAlone = true; ///< No side runs on past a corner.

    /// The pixels that it explains, less twice those that it lacks.
    double merit() const { return covered - 2 * (perimeter - covered); }
};

class LoopSearch {
public:
    explicit LoopSearch(const std::vector<Side>& sides)
        : m_sides(sides)
    {
        for (const Side& one : sides) {
            for (const Side& other : sides)
                m_corners.push_back(std::abs(cross(one.way, other.way)) >= minCornerSine
                                        ? crossing(one.ruling.line, other.ruling.line)
                                        : std::nullopt);
        }
    }

    /// Each once: its first side has the least number, and its second a lesser one than its last.
    std::vector<Loop> loops() const
    {
        std::vector<Loop> found;
        const std::size_t count = m_sides.size();
        for (std::size_t first = 0; first < count; ++first) {
            for (std::size_t second = first + 1; second < count; ++second) {
                for (std::size_t last = second + 1; last < count; ++last) {
                    for (std::size_t third = isSide(last, first, second) ? first + 1 : count; third < count; ++third) {
                        if (const std::optional<Loop> loop = loopOf({first, second, third, last}))
                            found.push_back(*loop);
                    }
                }
            }
        }
        return found;
    }

private:
    const std::optional<Point>& corner(std::size_t one, std::size_t other) const
    {
        return m_corners[one * m_sides.size() + other];
    }

    bool isSide(std::size_t before, std::size_t own, std::size_t after) const
    {
        const auto& from = corner(before, own);
        const auto& to = corner(own, after);
        const Side& side = m_sides[own];
        return from && to && length(*to - *from) >= minSideLength &&
               side.covered(side.along(*from), side.along(*to)) >= minSideCover * length(*to - *from);
    }

    std::optional<Loop> loopOf(const std::array<std::size_t, 4>& sides) const
    {
        Loop loop{sides, {}};
        for (std::size_t i = 1; i < 4; ++i) {
            if (!isSide(sides.at(i - 1), sides.at(i), sides.at((i + 1) % 4)))
                return std::nullopt;
        }
        for (std::size_t i = 0; i < 4; ++i)
            loop.corners.at(i) = corner(sides.at((i + 3) % 4), sides.at(i)).value_or(Point());
        int leftTurns = 0;
        std::array<int, 4> overruns{};
        for (std::size_t i = 0; i < 4; ++i) {
            const Side& side = m_sides[sides.at(i)];
            const Point end = loop.corners.at((i + 1) % 4);
            const double from = side.along(loop.corners.at(i));
            const double to = side.along(end);
            loop.covered += side.covered(from, to);
            loop.perimeter += std::abs(to - from);
            leftTurns += cross(end - loop.corners.at(i), loop.corners.at((i + 2) % 4) - end) < 0 ? 1 : 0;
            const double beyond =
                std::copysign(std::max(minSideLength, pastCornerShare * std::abs(to - from)), to - from);
            // Both sides reach a corner, or nearly so if it is rounded.
            if (std::min(side.covered(from, from + 2 * beyond), side.covered(to, to - 2 * beyond)) <
                std::abs(beyond) / 2)
                return std::nullopt;
            overruns.at(i) += 2 * side.covered(from, from - beyond) > std::abs(beyond) ? 1 : 0;
            overruns.at((i + 1) % 4) += 2 * side.covered(to, to + beyond) > std::abs(beyond) ? 1 : 0;
        }

        // Where both lines go on, they only cross, and where one does at every corner, it is a cell among others.
        loop.standsAlone = std::ranges::max(overruns) == 0;
        const bool isQuadrilateral = leftTurns % 4 == 0 && std::ranges::max(overruns) < 2 &&
                                     std::ranges::min(overruns) == 0 && loop.covered >= minCover * loop.perimeter;
        return isQuadrilateral ? std::optional(loop) : std::nullopt;
    }

    const std::vector<Side>& m_sides;
    std::vector<std::optional<Point>> m_corners;
};

/// Whether it is a part of the other, or the other edge of its border: two of its sides lie along the other's, or it
/// lies within it and is made of longer lines.
bool isPartOf(const Loop& loop, const Loop& surer)
{
    const double tolerance = sameSide + sameSideShare * loop.perimeter / 4;
    int shared = 0;
    for (std::size_t i = 0; i < 4; ++i) {
        for (std::size_t j = 0; j < 4; ++j) {
            const Segment side{surer.corners.at(j), surer.corners.at((j + 1) % 4)};
            const auto isOn = [&](double share) {
                const Point point = pointOn(Segment{loop.corners.at(i), loop.corners.at((i + 1) % 4)}, share).position;
                return length(nearestOn(side, point) - point) <= tolerance;
            };
            shared += isOn(0.3) && isOn(0.7) ? 1 : 0;
        }
    }
    const Point middle = 0.5 * (loop.corners[0] + loop.corners[2]);
    return shared >= 2 || (!loop.standsAlone &&
                           contains({Region::Shape::Polygon, {surer.corners.begin(), surer.corners.end()}}, middle));
}

Quadrilateral quadrilateralOf(const Loop& loop, const std::vector<Side>& sides)
{
    Quadrilateral found{{}, loop.covered / loop.perimeter};
    auto& corners = found.corners;
    for (std::size_t i = 0; i < 4; ++i)
        corners.at(i) =
            crossingNear(loop.corners.at(i), sides[loop.sides.at((i + 3) % 4)].ruling, sides[loop.sides.at(i)].ruling);
    if (cross(corners[1] - corners[0], corners[2] - corners[1]) < 0)
        std::ranges::reverse(corners);
    std::ranges::rotate(corners,
                        std::ranges::min_element(corners, {}, [](Point corner) { return corner.x + corner.y; }));
    return found;
}

} // namespace

std::vector<Quadrilateral> quadrilateralsAmong(std::span<const Segment> segments)
{
    const std::vector<Side> sides = sidesOf(segments);
    std::vector<Loop> loops = LoopSearch(sides).loops();
    std::ranges::stable_sort(loops, std::greater{}, &Loop::merit);
    std::vector<Loop> kept;
    std::vector<Quadrilateral> found;
    for (const Loop& loop : loops) {
        if (std::ranges::none_of(kept, [&](const Loop& surer) { return isPartOf(loop, surer); }))
            found.push_back(quadrilateralOf(kept.emplace_back(loop), sides));
    }
    return found;
}

/// Zhang and He, "Whiteboard scanning and image enhancement", 2007. Each side's direction in space follows from the
/// corners, up to the focal length, which is that at which the two are square to each other.
double aspectRatioOf(const Quadrilateral& view, Size frame)
{
    // As shares of the diagonal. Where a pair of sides is nearly parallel the corners do not tell, and a phone's is
    // taken.
    constexpr double usualFocal = 0.8;
    constexpr double minFocal = 0.35;
    constexpr double maxFocal = 3;
    const Point middle{(frame.width - 1) / 2.0, (frame.height - 1) / 2.0};
    const auto& [first, right, opposite, down] = view.corners;
    const double spanned = cross(right - opposite, down - opposite);
    const double rightDepth = cross(first - opposite, down - opposite) / spanned;
    const double downDepth = cross(right - opposite, first - opposite) / spanned;
    const Point across = rightDepth * (right - middle) - (first - middle);
    const Point downwards = downDepth * (down - middle) - (first - middle);

    const double diagonal = std::hypot(frame.width, frame.height);
    const double solved = std::sqrt(-dot(across, downwards) / ((rightDepth - 1) * (downDepth - 1))) / diagonal;
    const double focal = diagonal * (solved >= minFocal && solved <= maxFocal ? solved : usualFocal);
    return std::hypot(length(across), focal * (rightDepth - 1)) /
           std::hypot(length(downwards), focal * (downDepth - 1));
}

} // namespace houghscope
