#include "core/selection/segments.h"

#include "core/selection/line_moments.h"
#include "core/selection/point_grid.h"
#include "core/selection/strokes.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <tuple>
#include <utility>

namespace houghscope {
namespace {

// The sides of a stroke run beside each other for this share of their length, and differ in contrast by at most this.
constexpr double strokeOverlap = 0.7;
constexpr double strokeBalance = 0.55;
// Blur rounds corners, so the straight part of an edge stops this much short.
constexpr double cornerLoss = 0.7;

struct Stretch {
    Point from;
    Point to;
    Point direction;
    double size = 0;
    double contrast = 0;
    bool isUsed = false;

    Stretch(Point start, Point end)
        : from(start)
        , to(end)
        , direction(normalized(end - start))
        , size(length(end - start))
    {
    }

    double along(Point point) const { return dot(point - from, direction); }
    /// How far it runs beside a stretch of the opposite direction.
    double overlap(const Stretch& other) const
    {
        return std::min(size, along(other.from)) - std::max(0.0, along(other.to));
    }
    double across(Point point) const { return cross(direction, point - from); }
};

/// A radix sort of small keys, since comparing thousands of stretches would take longer than a GPU needs to find them.
void sortLongestFirst(std::vector<Stretch>& stretches)
{
    struct Entry {
        std::uint32_t key;
        std::uint32_t index;
    };
    std::vector<Entry> order(stretches.size());
    // The bits of positive floats rise with their values.
    for (std::uint32_t i = 0; i < order.size(); ++i)
        order[i] = {~std::bit_cast<std::uint32_t>(static_cast<float>(stretches[i].size)), i};
    std::vector<Entry> spare(order.size());
    for (unsigned shift = 0; shift < 32; shift += 8) {
        std::array<std::uint32_t, 256> starts{};
        for (const Entry& entry : order)
            ++starts[entry.key >> shift & 255U];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const Entry& entry : order)
            spare[starts[entry.key >> shift & 255U]++] = entry;
        order.swap(spare);
    }

    const auto place = [&](const Entry& entry) {
        const Stretch& s = stretches[entry.index];
        return std::tie(s.from.y, s.from.x, s.to.y, s.to.x);
    };
    for (auto tie = order.begin();
         (tie = std::ranges::adjacent_find(tie, order.end(), {}, &Entry::key)) != order.end();) {
        const auto end = std::find_if(tie, order.end(), [&](const Entry& entry) { return entry.key != tie->key; });
        std::ranges::sort(std::exchange(tie, end), end, {}, place);
    }
    std::vector<Stretch> sorted;
    sorted.reserve(stretches.size());
    for (const Entry& entry : order)
        sorted.push_back(stretches[entry.index]);
    stretches = std::move(sorted);
}

/// Whether `other` could be part of the far side of a stroke whose near side is `longer`.
bool facesAcross(const Stretch& longer, const Stretch& other, double width)
{
    const double first = longer.across(other.from);
    const double second = longer.across(other.to);
    return longer.overlap(other) >= strokeOverlap * other.size && std::abs(first - second) <= 1.25 &&
           std::abs(first + second) / 2 < width &&
           std::min(longer.contrast, other.contrast) >= strokeBalance * std::max(longer.contrast, other.contrast);
}

/// The nearest of the facing pieces that line up to run beside most of `longer`; whatever crosses a stroke breaks a
/// side.
std::vector<Stretch*> farSide(const Stretch& longer, std::vector<Stretch*>& facing)
{
    const auto offset = [&](const Stretch* piece) { return longer.across(0.5 * (piece->from + piece->to)); };
    std::ranges::sort(facing, {}, [&](const Stretch* piece) { return std::pair(std::abs(offset(piece)), piece); });
    for (const Stretch* nearest : facing) {
        std::vector<Stretch*> side;
        double covered = 0;
        for (Stretch* piece : facing) {
            if (std::abs(offset(piece) - offset(nearest)) <= 1) {
                side.push_back(piece);
                covered += longer.overlap(*piece);
            }
        }
        if (covered >= strokeOverlap * longer.size)
            return side;
    }
    return {};
}

Stretch middleBetween(const Stretch& longer, const std::vector<Stretch*>& side)
{
    LineMoments moments;
    double first = 0;
    double last = longer.size;
    for (const Stretch* piece : side) {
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

void joinStrokes(std::vector<Stretch>& stretches, double width, Size size)
{
    // Blur pushes the sides of a stroke a little apart.
    width += 0.25;
    sortLongestFirst(stretches);
    std::vector<Point> middles(stretches.size());
    std::ranges::transform(stretches, middles.begin(), [](const Stretch& s) { return 0.5 * (s.from + s.to); });
    const PointGrid grid(middles, size);
    std::vector<Stretch*> facing;
    for (std::size_t i = 0; i < stretches.size(); ++i) {
        Stretch& longer = stretches[i];
        if (longer.isUsed)
            continue;
        facing.clear();
        const Point reach{std::abs(longer.to.x - longer.from.x) / 2 + width,
                          std::abs(longer.to.y - longer.from.y) / 2 + width};
        grid.forEachIn(middles[i] - reach, middles[i] + reach, [&](std::size_t j) {
            if (j > i && !stretches[j].isUsed && facesAcross(longer, stretches[j], width))
                facing.push_back(&stretches[j]);
        });
        const std::vector<Stretch*> side = farSide(longer, facing);
        for (Stretch* piece : side)
            piece->isUsed = true;
        if (!side.empty())
            longer = middleBetween(longer, side);
    }
    std::erase_if(stretches, [](const Stretch& stretch) { return stretch.isUsed; });
}

} // namespace

double automaticSegmentLength(Size size)
{
    // A random normal fits a given direction once in eight, and a picture holds about area^2 possible segments.
    return std::max(8.0, std::round(2 * std::log(static_cast<double>(size.area())) / std::log(8)));
}

std::vector<Segment> selectSegments(const std::vector<gpu::SegmentPiece>& pieces, const Params& params,
                                    double leastWeight, Size size)
{
    std::vector<Stretch> stretches;
    stretches.reserve(pieces.size());
    for (const gpu::SegmentPiece& piece : pieces) {
        Stretch stretch({piece.x1, piece.y1}, {piece.x2, piece.y2});
        stretch.contrast = piece.contrast;
        if (stretch.size >= params.segments.length.value_or(0) && stretch.contrast * stretch.size >= leastWeight)
            stretches.push_back(stretch);
    }
    if (const double width = params.strokeWidth.value_or(straightStrokeWidth); width > 0)
        joinStrokes(stretches, width, size);

    sortLongestFirst(stretches);
    std::vector<Segment> segments;
    segments.reserve(stretches.size());
    for (const Stretch& stretch : stretches)
        segments.push_back(
            {stretch.from - cornerLoss * stretch.direction, stretch.to + cornerLoss * stretch.direction});
    return segments;
}

} // namespace houghscope
