#include "core/shapes/segment/selection.h"

#include "core/evidence/limits.h"
#include "core/evidence/ranking.h"
#include "core/evidence/significance.h"
#include "core/evidence/strokes.h"
#include "core/geometry/line_moments.h"
#include "kernels/common/shared.h"
#include "kernels/common/tolerances.h"

#include <algorithm>
#include <numeric>
#include <span>
#include <tuple>
#include <utility>

namespace houghscope {
namespace {

// Blur rounds corners, so the straight part of an edge stops this much short.
constexpr double cornerLoss = TOLERANCE;

struct Side {
    Point from;
    Point to;
    double size = length(to - from);
    Point direction = 1 / size * (to - from);

    double along(Point point) const { return dot(point - from, direction); }
    /// How far it runs beside a side of the opposite direction.
    double overlap(const Side& other) const
    {
        return std::min(size, along(other.from)) - std::max(0.0, along(other.to));
    }
    double offsetOf(const Side& other) const { return cross(direction, 0.5 * (other.from + other.to) - from); }
    /// Breaks ties, since the device lists sides in any order.
    auto place() const { return std::tie(from.y, from.x, to.y, to.x); }
};

bool isLonger(const Side& a, const Side& b)
{
    return a.size != b.size ? a.size > b.size : a.place() < b.place();
}

void sortLongestFirst(std::vector<int>& indices, const std::vector<Side>& sides)
{
    std::vector<double> sizes(indices.size());
    std::ranges::transform(indices, sizes.begin(), [&](int index) { return sides[index].size; });
    std::vector<int> order =
        descendingOrder(sizes, [&](int a, int b) { return isLonger(sides[indices[a]], sides[indices[b]]); });
    std::ranges::transform(order, order.begin(), [&](int rank) { return indices[rank]; });
    indices = std::move(order);
}

/// Moves to the front, and returns, the nearest of the facing sides that line up to run beside most of `longer`;
/// whatever crosses a stroke breaks a side.
std::span<const Side*> farSide(const Side& longer, std::vector<const Side*>& facing)
{
    std::ranges::sort(facing, {},
                      [&](const Side* other) { return std::pair(std::abs(longer.offsetOf(*other)), other->place()); });
    for (const Side* nearest : facing) {
        const double offset = longer.offsetOf(*nearest);
        const auto isApart = [&](const Side* other) { return std::abs(longer.offsetOf(*other) - offset) > 1; };
        double covered = 0;
        for (const Side* other : facing)
            covered += isApart(other) ? 0 : longer.overlap(*other);
        if (covered >= MAJORITY * longer.size)
            return {facing.begin(), std::ranges::remove_if(facing, isApart).begin()};
    }
    return {};
}

Side middleBetween(const Side& longer, std::span<const Side*> side)
{
    LineMoments moments;
    double first = 0;
    double last = longer.size;
    for (const Side* piece : side) {
        moments.add(piece->from, piece->to, piece->size);
        first = std::min(first, longer.along(piece->to));
        last = std::max(last, longer.along(piece->from));
    }
    const Point normal = perpendicular(moments.direction(longer.direction));
    const auto middleAt = [&](double along) {
        const Point point = longer.from + along * longer.direction;
        return point - dot(point - moments.centre(), normal) / 2 * normal;
    };
    return {middleAt(first), middleAt(last)};
}

/// The longest sides choose first, and move to the middle of their strokes. Returns those that are left.
std::vector<int> joinStrokes(std::vector<Side>& sides, std::span<const gpu::SegmentPair> pairs)
{
    // Each side's pairs, as a linked list.
    std::vector<int> firstPair(sides.size(), -1);
    std::vector<int> nextPair(pairs.size());
    std::vector<int> choosers;
    for (int i = 0; i < std::ssize(pairs); ++i) {
        nextPair[i] = std::exchange(firstPair[pairs[i].longer], i);
        if (nextPair[i] < 0)
            choosers.push_back(pairs[i].longer);
    }
    sortLongestFirst(choosers, sides);

    enum class Pairing : std::uint8_t { Open, Chose, Chosen };
    std::vector<Pairing> pairings(sides.size(), Pairing::Open);
    std::vector<const Side*> facing;
    for (const int index : choosers) {
        if (pairings[index] == Pairing::Chosen)
            continue;
        pairings[index] = Pairing::Chose;
        facing.clear();
        for (int i = firstPair[index]; i >= 0; i = nextPair[i]) {
            if (pairings[pairs[i].shorter] == Pairing::Open)
                facing.push_back(&sides[pairs[i].shorter]);
        }
        const auto opposite = farSide(sides[index], facing);
        for (const Side* piece : opposite)
            pairings[piece - sides.data()] = Pairing::Chosen;
        if (!opposite.empty())
            sides[index] = middleBetween(sides[index], opposite);
    }

    std::vector<int> left(sides.size());
    std::iota(left.begin(), left.end(), 0);
    std::erase_if(left, [&](int index) { return pairings[index] == Pairing::Chosen; });
    return left;
}

/// A sample is judged at the precision that the segment's edges keep, as LSD judges at several.
double chanceOfHit(const gpu::SegmentPiece& piece)
{
    // Rounding and compression change a step by so many grey levels. The bands that they make in a sky are perfectly
    // straight, so a faint edge cannot claim to be precise.
    constexpr double levelError = 2;
    const double error = levelError / std::max(piece.contrast, 1.0F);
    // Values spread evenly up to a tolerance have a third of its square as their mean square.
    const double turn = std::sqrt(3 * (piece.scatter + error * error)) / MAX_TURN;
    const double offset = std::sqrt(3 * (piece.roughness + error * error));
    // Half of all edges have the other polarity.
    return std::min(turn * offset / 2, 1.0);
}

/// Texture of any grain is made of curves, of which some run straight for a while. So the cost of the search grows with
/// the picture's curved edges for each straight one.
double costAmong(int curved, std::size_t straight, Size frame)
{
    // At this ratio it is the plain test's.
    constexpr double plainRatio = 0.27;
    constexpr double maxExcess = 2;
    constexpr double excessPower = 1.5;
    const double excess = (curved / plainRatio + 1) / (static_cast<double>(straight) + 2);
    // Segments are traced along edges, so where one starts decides the rest.
    return searchCost(2, frame) * std::pow(std::min(excess, maxExcess), excessPower);
}

} // namespace

double automaticSegmentLength(Size size)
{
    // A random normal fits a given direction once in eight, and a picture holds about area^2 possible segments.
    return std::max<double>(gpu::ShortestPiece,
                            std::round(2 * std::log(static_cast<double>(size.area())) / std::log(8)));
}

void judgeSegments(const TracedSegments& found, Size frame, double correlation, double minLength,
                   std::vector<Proposal>& segments)
{
    std::vector<Side> sides;
    sides.reserve(found.sides.size());
    for (const gpu::SegmentPiece& piece : found.sides)
        sides.push_back({{piece.x1, piece.y1}, {piece.x2, piece.y2}});
    std::vector<int> order = joinStrokes(sides, found.pairs);

    const double cost = costAmong(found.curvedCount, order.size(), frame);
    const auto lengthOf = [&](int index) { return sides[index].size + 2 * cornerLoss; };
    const auto comesFirst = [&](int a, int b) { return isLonger(sides[a], sides[b]); };
    const auto tooShort = std::ranges::partition(order, [&](int index) { return lengthOf(index) >= minLength; });
    const auto unlisted = std::ranges::next(tooShort.begin(), maxNearMisses, order.end());
    std::ranges::nth_element(tooShort, unlisted, comesFirst);
    order.erase(unlisted, order.end());
    std::vector<double> significances(order.size());
    std::ranges::transform(order, significances.begin(), [&](int index) {
        const double samples = sides[index].size / correlation;
        return minusLogTail({samples, samples * found.sides[index].filled, chanceOfHit(found.sides[index])}) - cost;
    });

    segments.reserve(order.size());
    for (const int rank :
         descendingOrder(significances, [&](int a, int b) { return comesFirst(order[a], order[b]); })) {
        const Side& side = sides[order[rank]];
        const Segment segment{side.from - cornerLoss * side.direction, side.to + cornerLoss * side.direction};
        segments.push_back({{segment, significances[rank]}, segment, ~std::uint64_t{0}, cost, WIDE_TOLERANCE});
        if (const double size = lengthOf(order[rank]); size < minLength)
            segments.back().rejection = {"segment-length", "length", size, minLength};
    }
}

} // namespace houghscope
