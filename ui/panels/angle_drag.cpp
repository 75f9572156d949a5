#include "ui/panels/angle_drag.h"

#include <algorithm>
#include <cmath>

namespace houghscope {
namespace {

double wrapped(double degrees)
{
    return degrees - 180 * std::floor(degrees / 180);
}

} // namespace

double sweepOf(const AngleRange& range)
{
    return range.to - range.from + (range.to < range.from ? 180 : 0);
}

AngleDrag::AngleDrag(std::vector<AngleRange> ranges, double theta, double tolerance)
    : m_ranges(std::move(ranges))
    , m_index(std::ssize(m_ranges))
    , m_taken{theta, theta}
{
    for (std::ptrdiff_t i = 0; i < std::ssize(m_ranges); ++i) {
        const AngleRange& range = m_ranges[i];
        const auto take = [&](Part part) {
            m_part = part;
            m_index = i;
            m_taken = range;
        };
        if (m_part == Part::New && range.contains(wrapped(theta)))
            take(Part::Whole);
        for (const auto& [part, end] : {std::pair{Part::Start, range.from}, {Part::End, range.to}}) {
            if (const double gap = std::abs(std::remainder(theta - end, 180)); gap <= tolerance) {
                tolerance = gap;
                take(part);
            }
        }
    }
}

std::vector<AngleRange> AngleDrag::movedBy(double degrees) const
{
    if (degrees == 0)
        return m_ranges;
    const double start = std::round(m_taken.from + (m_part == Part::Start || m_part == Part::Whole ? degrees : 0));
    const double end = std::round(m_taken.from + sweepOf(m_taken) + (m_part == Part::Start ? 0 : degrees));
    const double sweep = std::abs(end - start);
    if (sweep >= 180)
        return {};
    std::vector<AngleRange> ranges = others();
    const double from = wrapped(std::min(start, end));
    if (sweep > 0)
        ranges.insert(ranges.begin() + m_index, {from, from + sweep - (from + sweep > 180 ? 180 : 0)});
    return ranges;
}

std::vector<AngleRange> AngleDrag::others() const
{
    std::vector<AngleRange> ranges = m_ranges;
    if (m_part != Part::New)
        ranges.erase(ranges.begin() + m_index);
    return ranges;
}

} // namespace houghscope
