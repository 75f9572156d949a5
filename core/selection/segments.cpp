#include "core/selection/segments.h"

#include "core/selection/line_moments.h"
#include "core/selection/point_grid.h"
#include "core/selection/strokes.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace houghscope {
namespace {

// How far the ends of joined pieces may lie from their common line.
constexpr double joinReach = 1.2;
// The sides of a stroke run beside each other for this share of their length, and differ in contrast by at most this.
constexpr double strokeOverlap = 0.7;
constexpr double strokeBalance = 0.55;
// An edge whose normal turns by more, in radians, is an arc.
constexpr double maxTurn = 0.35;
// Blur rounds corners, so the straight part of an edge stops this much short.
constexpr double cornerLoss = 0.7;

struct Stretch {
    Point from;
    Point to;
    Point direction;
    double size = 0;
    double turn = 0;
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

/// Sorts small keys and moves each stretch once, which is several times quicker than sorting the stretches.
void sortLongestFirst(std::vector<Stretch>& stretches)
{
    std::vector<std::pair<float, std::uint32_t>> order;
    order.reserve(stretches.size());
    for (const Stretch& stretch : stretches)
        order.emplace_back(stretch.size, order.size());
    const auto place = [&](std::uint32_t index) {
        const Stretch& s = stretches[index];
        return std::tie(s.from.y, s.from.x, s.to.y, s.to.x);
    };
    std::ranges::sort(order, [&](const auto& a, const auto& b) {
        return a.first != b.first ? a.first > b.first : place(a.second) < place(b.second);
    });
    std::vector<Stretch> sorted;
    sorted.reserve(stretches.size());
    for (const auto& entry : order)
        sorted.push_back(stretches[entry.second]);
    stretches = std::move(sorted);
}

/// Grows a stretch by the pieces that continue it.
class Chain {
public:
    explicit Chain(const Stretch& first)
        : m_whole(first)
    {
        m_moments.add(first.from, first.to, first.size);
    }

    const Stretch& whole() const { return m_whole; }

    /// Whether the piece was joined on: it must start within `gap` of an end, and leave the chain straight.
    bool extend(const Stretch& piece, double gap, bool hasPolarity)
    {
        const double agreement = dot(piece.direction, m_whole.direction);
        if ((hasPolarity ? agreement : std::abs(agreement)) < 0.95)
            return false;
        const auto [start, end] = std::minmax({m_whole.along(piece.from), m_whole.along(piece.to)});
        const double between = std::max(start - m_whole.size, -end);
        if (between > gap || between < -3)
            return false;

        LineMoments moments = m_moments;
        moments.add(piece.from, piece.to, piece.size);
        const Point centre = moments.centre();
        const Point direction = moments.direction(m_whole.direction);
        double low = 0;
        double high = 0;
        for (const Point point : {m_whole.from, m_whole.to, piece.from, piece.to}) {
            if (std::abs(cross(direction, point - centre)) > joinReach)
                return false;
            low = std::min(low, dot(direction, point - centre));
            high = std::max(high, dot(direction, point - centre));
        }
        Stretch joined(centre + low * direction, centre + high * direction);
        joined.turn = m_whole.turn + piece.turn;
        joined.contrast = (m_whole.contrast * m_whole.size + piece.contrast * piece.size) / (m_whole.size + piece.size);
        m_whole = joined;
        m_moments = moments;
        return true;
    }

private:
    Stretch m_whole;
    LineMoments m_moments;
};

std::vector<Stretch> joinEndToEnd(std::vector<Stretch> pieces, double gap, bool hasPolarity, Size size)
{
    sortLongestFirst(pieces);
    std::vector<Point> ends;
    ends.reserve(2 * pieces.size());
    for (const Stretch& piece : pieces)
        ends.insert(ends.end(), {piece.from, piece.to});
    const PointGrid grid(ends, size);

    std::vector<Stretch> joined;
    joined.reserve(pieces.size());
    for (Stretch& first : pieces) {
        if (std::exchange(first.isUsed, true))
            continue;
        Chain chain(first);
        for (bool grew = true; grew;) {
            grew = false;
            for (const Point end : {chain.whole().from, chain.whole().to}) {
                grid.forEachNear(end, gap + 3, [&](std::size_t index) {
                    Stretch& piece = pieces[index / 2];
                    if (!piece.isUsed && chain.extend(piece, gap, hasPolarity))
                        grew = piece.isUsed = true;
                });
            }
        }
        joined.push_back(chain.whole());
        joined.back().isUsed = false;
    }
    return joined;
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
        Stretch& stretch = stretches.emplace_back(Point{piece.x1, piece.y1}, Point{piece.x2, piece.y2});
        stretch.turn = piece.turn;
        stretch.contrast = piece.contrast;
    }
    // Pieces that meet at the end of a strip may each have lost a pixel there.
    const double gap = std::max(params.segments.gap, 1.0) + 0.5;
    stretches = joinEndToEnd(std::move(stretches), gap, params.gradient.source == EdgeSource::Canny, size);
    std::erase_if(stretches, [&](const Stretch& stretch) {
        return stretch.size < params.segments.length.value_or(0) || std::abs(stretch.turn) > maxTurn ||
               stretch.contrast * stretch.size < leastWeight;
    });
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
