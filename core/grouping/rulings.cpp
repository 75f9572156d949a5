#include "core/grouping/rulings.h"

#include "core/curve.h"
#include "core/geometry/line_moments.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace houghscope {
namespace {

/// The sine of the largest bend at a joint.
constexpr double maxBend = 0.12;
/// At a joint the parts lie within so many pixels across, and this share of the gap between them.
constexpr double jointTolerance = 2.5;
constexpr double gapShare = 0.01;
/// No part strays from the whole line by more than that and this share of its length.
constexpr double sagShare = 0.025;

/// Up to 1 if the piece carries on from the part, or runs into it.
double jointMisfit(const Segment& part, const Segment& piece)
{
    double least = std::numeric_limits<double>::infinity();
    if (std::abs(cross(wayOf(part), wayOf(piece))) > maxBend)
        return least;
    const auto side = [&](Point point) { return cross(wayOf(part), point - part.from); };
    const Point near = nearestOn(piece, part.from);
    const Point far = nearestOn(piece, part.to);
    for (const Point end : {near, far})
        least = std::min(least, std::abs(side(end)) / (jointTolerance + gapShare * length(nearestOn(part, end) - end)));
    return side(near) * side(far) < 0 ? 0 : least;
}

Segment lineThrough(const std::vector<Segment>& parts)
{
    LineMoments moments;
    for (const Segment& part : parts)
        moments.add(part.from, part.to, lengthOf(part));
    const Point way = moments.direction(wayOf(parts.front()));
    double first = 0;
    double last = 0;
    for (const Segment& part : parts) {
        first = std::min(first, dot(part.from - moments.centre(), way));
        last = std::max(last, dot(part.to - moments.centre(), way));
    }
    return {moments.centre() + first * way, moments.centre() + last * way};
}

double misfitOf(const Ruling& ruling, const Segment& piece)
{
    const Point middle = middleOf(piece);
    const double extent = lengthOf(ruling.line) + 2 * length(nearestOn(ruling.line, middle) - middle);
    if (std::abs(cross(wayOf(ruling.line), middle - ruling.line.from)) > jointTolerance + sagShare * extent)
        return std::numeric_limits<double>::infinity();
    return jointMisfit(ruling.parts[ruling.partAt(middle)], piece);
}

} // namespace

std::size_t Ruling::partAt(Point point) const
{
    // Of parts that overlap there, the longest.
    const Point way = wayOf(line);
    const auto gap = [&](const Segment& part) {
        return std::max({0.0, dot(part.from - point, way), dot(point - part.to, way)});
    };
    return std::ranges::min_element(parts, {}, gap) - parts.begin();
}

std::vector<Ruling> rulingsOf(std::span<const Segment> pieces)
{
    std::vector<std::size_t> order(pieces.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](std::size_t i) { return lengthOf(pieces[i]) == 0; });
    std::ranges::stable_sort(order, std::greater{}, [&](std::size_t i) { return lengthOf(pieces[i]); });
    std::vector<Ruling> rulings;
    for (const std::size_t index : order) {
        const Segment& piece = pieces[index];
        const auto misfit = [&](const Ruling& ruling) { return misfitOf(ruling, piece); };
        const auto nearest = std::ranges::min_element(rulings, {}, misfit);
        Ruling& ruling =
            nearest != rulings.end() && misfit(*nearest) <= 1 ? *nearest : rulings.emplace_back(Ruling{{}, {}, piece});
        ruling.parts.push_back(dot(wayOf(piece), wayOf(ruling.line)) < 0 ? Segment{piece.to, piece.from} : piece);
        ruling.indices.push_back(index);
        ruling.line = lineThrough(ruling.parts);
    }
    return rulings;
}

Point crossingNear(Point rough, const Ruling& one, const Ruling& other)
{
    return crossing(one.parts[one.partAt(rough)], other.parts[other.partAt(rough)]).value_or(rough);
}

} // namespace houghscope
