#include "core/derived.h"

#include "core/curve.h"

#include <algorithm>
#include <cmath>

namespace houghscope {
namespace {

constexpr std::size_t maxLines = 1000;
constexpr double minAngle = 10;
/// A line's edges fade before a junction, so it reaches this share of the diagonal beyond its ends.
constexpr double overrunShare = 0.015;
/// A line of a grid crosses this share of those that run the other way, and there are so many each way.
constexpr double minGridShare = 0.6;
constexpr std::size_t minGridLines = 3;

using Family = std::vector<std::size_t>;

Point wayOf(const Segment& line)
{
    return normalized(line.to - line.from);
}

class LineSet {
public:
    LineSet(std::span<const NumberedLine> lines, Size frame)
        : m_lines(lines)
        , m_frame(frame)
        , m_meets(lines.size(), std::vector<bool>(lines.size()))
    {
        const double overrun = std::max(4.0, overrunShare * std::hypot(frame.width, frame.height));
        for (std::size_t j = 1; j < lines.size(); ++j) {
            for (std::size_t i = 0; i < j; ++i) {
                const std::optional<LineCrossing> found = crossingOf(i, j);
                const auto reaches = [&](std::size_t line) {
                    return length(nearestOn(lines[line].extent, found->place) - found->place) <= overrun;
                };
                m_meets[i][j] = m_meets[j][i] = found && reaches(i) && reaches(j);
            }
        }
    }

    bool meet(std::size_t one, std::size_t other) const { return m_meets[one][other]; }

    /// Of the whole lines, within the picture.
    std::optional<LineCrossing> crossingOf(std::size_t one, std::size_t other) const
    {
        const Segment& first = m_lines[one].extent;
        const Segment& second = m_lines[other].extent;
        const double angle = toDegrees(std::atan2(std::abs(cross(first.to - first.from, second.to - second.from)),
                                                  std::abs(dot(first.to - first.from, second.to - second.from))));
        const std::optional<Point> place = angle >= minAngle ? crossing(first, second) : std::nullopt;
        if (!place || place->x < -0.5 || place->y < -0.5 || place->x > m_frame.width - 0.5 ||
            place->y > m_frame.height - 0.5)
            return std::nullopt;
        return LineCrossing{*place, angle, {m_lines[one].number, m_lines[other].number}};
    }

    /// The rows from the top and the columns from the left of the largest grid, or none.
    std::pair<Family, Family> grid() const
    {
        constexpr std::size_t maxSeeds = 12;
        std::pair<Family, Family> best;
        for (std::size_t seed = 0; seed < std::min(m_lines.size(), maxSeeds); ++seed) {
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
        return best;
    }

private:
    const Segment& middleLine(const Family& family) const { return m_lines[family[family.size() / 2]].extent; }

    void sortAlong(Family& family, const Segment& line, double Point::* coordinate) const
    {
        std::ranges::stable_sort(
            family, {}, [&](std::size_t i) { return crossing(m_lines[i].extent, line).value_or(Point()).*coordinate; });
    }

    /// The lines that cross most of these. Those that cross the others too, as a diagonal does, are left out.
    Family across(const Family& family) const
    {
        Family found;
        for (std::size_t line = 0; line < m_lines.size() && !family.empty(); ++line) {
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
    std::vector<std::vector<bool>> m_meets;
};

} // namespace

std::vector<LineCrossing> crossingsAmong(std::span<const NumberedLine> lines, Size frame)
{
    lines = lines.first(std::min(lines.size(), maxLines));
    const LineSet set(lines, frame);
    const auto [rows, columns] = set.grid();
    std::vector<LineCrossing> crossings;
    std::vector<int> sides(lines.size());
    for (int row = 0; row < std::ssize(rows); ++row) {
        for (int column = 0; column < std::ssize(columns); ++column) {
            sides[rows[row]] = 1;
            sides[columns[column]] = -1;
            if (const std::optional<LineCrossing> found = set.crossingOf(rows[row], columns[column]))
                crossings.push_back({found->place, found->angleDeg, found->lines, row + 1, column + 1});
        }
    }
    for (std::size_t one = 0; one < lines.size(); ++one) {
        for (std::size_t other = one + 1; other < lines.size(); ++other) {
            if (set.meet(one, other) && sides[one] * sides[other] >= 0)
                crossings.push_back(set.crossingOf(one, other).value_or(LineCrossing()));
        }
    }
    return crossings;
}

} // namespace houghscope
