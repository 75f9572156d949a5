#include "core/curve.h"
#include "core/derived.h"
#include "core/gauge/statistics.h"
#include "core/geometry/point_grid.h"
#include "core/grouping/rulings.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace houghscope {
namespace {

constexpr std::size_t maxLines = 1000;
constexpr double minAngle = 10;
/// A line's edges fade before a junction, so it reaches this share of the diagonal beyond its ends.
constexpr double overrunShare = 0.015;
/// A line of a grid crosses this share of those that run the other way, and there are so many each way.
constexpr double minGridShare = 0.6;
constexpr std::size_t minGridLines = 3;

/// Of the usual gap between its lines.
constexpr double minGapShare = 0.25;

using Family = std::vector<std::size_t>;

class LineSet {
public:
    LineSet(std::span<const NumberedLine> lines, std::span<const Segment> segments, Size frame)
        : m_lines(lines)
        , m_frame(frame)
    {
        std::vector<Segment> extents(lines.size());
        std::ranges::transform(lines, extents.begin(), &NumberedLine::extent);
        extents.insert(extents.end(), segments.begin(), segments.end());
        m_rulings = rulingsOf(extents);
        std::erase_if(m_rulings,
                      [&](const Ruling& ruling) { return std::ranges::min(ruling.indices) >= lines.size(); });
        m_meets.assign(size(), std::vector<bool>(size()));
        const double overrun = std::max(4.0, overrunShare * std::hypot(frame.width, frame.height));
        for (std::size_t j = 1; j < size(); ++j) {
            for (std::size_t i = 0; i < j; ++i) {
                const std::optional<LineCrossing> found = crossingOf(i, j);
                const auto reaches = [&](std::size_t line) {
                    return length(nearestOn(m_rulings[line].line, found->place) - found->place) <= overrun;
                };
                m_meets[i][j] = m_meets[j][i] = found && reaches(i) && reaches(j);
            }
        }
    }

    std::size_t size() const { return m_rulings.size(); }
    bool meet(std::size_t one, std::size_t other) const { return m_meets[one][other]; }

    /// Of the whole lines, within the picture.
    std::optional<LineCrossing> crossingOf(std::size_t one, std::size_t other) const
    {
        const Segment& first = m_rulings[one].line;
        const Segment& second = m_rulings[other].line;
        const double angle = toDegrees(std::atan2(std::abs(cross(first.to - first.from, second.to - second.from)),
                                                  std::abs(dot(first.to - first.from, second.to - second.from))));
        const std::optional<Point> place = angle >= minAngle ? crossing(first, second) : std::nullopt;
        if (!place || place->x < -0.5 || place->y < -0.5 || place->x > m_frame.width - 0.5 ||
            place->y > m_frame.height - 0.5)
            return std::nullopt;
        const auto numberOf = [&](const Ruling& ruling) { return m_lines[std::ranges::min(ruling.indices)].number; };
        return LineCrossing{crossingNear(*place, m_rulings[one], m_rulings[other]),
                            angle,
                            {numberOf(m_rulings[one]), numberOf(m_rulings[other])}};
    }

    /// The rows from the top and the columns from the left of the largest grid, or none.
    std::pair<Family, Family> grid() const
    {
        constexpr std::size_t maxGridSeeds = 12;
        std::pair<Family, Family> best;
        for (std::size_t seed = 0; seed < std::min(size(), maxGridSeeds); ++seed) {
            Family one{seed};
            Family other;
            for (int round = 0; round < 3; ++round) {
                other = across(one);
                one = across(other);
            }
            if (std::min(one.size(), other.size()) >= minGridLines &&
                one.size() * other.size() > best.first.size() * best.second.size())
                best = {one, other};
        }
        auto& [rows, columns] = best;
        if (rows.empty())
            return best;
        if (std::abs(wayOf(middleLine(rows)).x) < std::abs(wayOf(middleLine(columns)).x))
            std::swap(rows, columns);
        sortAlong(rows, middleLine(columns), &Point::y);
        sortAlong(columns, middleLine(rows), &Point::x);
        rows = withoutTwins(rows, columns);
        columns = withoutTwins(columns, rows);
        return best;
    }

private:
    const Segment& middleLine(const Family& family) const { return m_rulings[family[family.size() / 2]].line; }

    void sortAlong(Family& family, const Segment& line, double Point::* coordinate) const
    {
        std::ranges::stable_sort(
            family, {}, [&](std::size_t i) { return crossing(m_rulings[i].line, line).value_or(Point()).*coordinate; });
    }

    /// Two that are far closer than the rest are the sides of one thick line, or that and something beside it. The one
    /// that the other family comes nearer to stays.
    Family withoutTwins(const Family& family, const Family& others) const
    {

        const auto placeOf = [&](std::size_t line, const Segment& across) {
            return crossing(m_rulings[line].line, across).value_or(Point());
        };
        const auto gap = [&](std::size_t one, std::size_t next) {
            return distance(placeOf(one, middleLine(others)), placeOf(next, middleLine(others)));
        };
        const auto shortfall = [&](std::size_t line) {
            double sum = 0;
            for (const std::size_t other : others) {
                const Point place = crossingOf(line, other).value_or(LineCrossing()).place;
                sum += distance(place, nearestOn(m_rulings[other].line, place)) +
                       distance(place, nearestOn(m_rulings[line].line, place));
            }
            return sum;
        };
        std::vector<double> gaps(family.size() - 1);
        std::ranges::transform(family, family | std::views::drop(1), gaps.begin(), gap);
        const double minGap = minGapShare * medianOf(gaps);
        Family kept;
        for (const std::size_t line : family) {
            if (kept.empty() || gap(kept.back(), line) >= minGap)
                kept.push_back(line);
            else if (shortfall(line) < shortfall(kept.back()))
                kept.back() = line;
        }
        return kept;
    }

    /// The lines that cross most of these. Those that cross the others too, as a diagonal does, are left out.
    Family across(const Family& family) const
    {
        Family found;
        for (std::size_t line = 0; line < size() && !family.empty(); ++line) {
            const auto meets = [&](std::size_t other) { return meet(line, other); };
            if (static_cast<double>(std::ranges::count_if(family, meets)) >=
                minGridShare * static_cast<double>(family.size()))
                found.push_back(line);
        }
        const auto conflicts = [&](std::size_t line) {
            return std::ranges::count_if(found, [&](std::size_t other) { return meet(line, other); });
        };
        // Hundreds of lines that all cross are no grid, and need not be thinned one by one.
        constexpr int maxStrays = 16;
        for (int stray = 0; !found.empty(); ++stray) {
            const auto worst = std::ranges::max_element(found.rbegin(), found.rend(), {}, conflicts);
            if (conflicts(*worst) == 0)
                break;
            found.erase(stray < maxStrays ? std::prev(worst.base()) : found.begin(),
                        stray < maxStrays ? worst.base() : found.end());
        }
        return found;
    }

    std::span<const NumberedLine> m_lines;
    Size m_frame;
    std::vector<Ruling> m_rulings;
    std::vector<std::vector<bool>> m_meets;
};

} // namespace

std::vector<LineCrossing> crossingsAmong(std::span<const NumberedLine> lines, std::span<const Segment> segments,
                                         Size frame)
{
    lines = lines.first(std::min(lines.size(), maxLines));
    const LineSet set(lines, segments.first(std::min(segments.size(), maxLines)), frame);
    const auto [rows, columns] = set.grid();
    std::vector<LineCrossing> crossings;
    for (int row = 0; row < std::ssize(rows); ++row) {
        for (int column = 0; column < std::ssize(columns); ++column) {
            if (const std::optional<LineCrossing> found = set.crossingOf(rows[row], columns[column]))
                crossings.push_back({found->place, found->angleDeg, found->lines, row + 1, column + 1});
        }
    }
    // Those of twins lie beside the grid's own.
    std::vector<Point> places(crossings.size());
    std::ranges::transform(crossings, places.begin(), &LineCrossing::place);
    const PointGrid index(places, frame);
    const double near = places.size() > 1 ? minGapShare * distance(places[0], places[1]) : 0;
    for (std::size_t one = 0; one < set.size(); ++one) {
        for (std::size_t other = one + 1; other < set.size(); ++other) {
            const std::optional<LineCrossing> found = set.meet(one, other) ? set.crossingOf(one, other) : std::nullopt;
            const Point place = found.value_or(LineCrossing()).place;
            bool isKnown = false;
            index.forEachNear(place, near,
                              [&](std::size_t i) { isKnown = isKnown || distance(places[i], place) <= near; });
            if (found && !isKnown)
                crossings.push_back(*found);
        }
    }
    return crossings;
}

} // namespace houghscope
