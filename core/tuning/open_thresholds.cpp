#include "core/tuning/open_thresholds.h"

#include "core/formats/param_table.h"
#include "core/shapes/circle/verdict.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace houghscope {
namespace {

using Kind = Scorecard::Kind;
using Entry = Scorecard::Entry;

// With nothing unwanted nearby, the range that works has no end, and so no middle. It is taken to end at this factor
// from the wanted sizes.
constexpr double sizeReach = 1.6;
// How much the same shape differs from one picture to the next.
constexpr double radiusScatter = 0.15;
constexpr double scoreScatter = 0.03;
constexpr double lengthScatter = 1;
// Fewer votes are chance.
constexpr int leastVotes = 10;

/// The number with the fewest digits in the middle fifth of the range.
double roundMiddle(double a, double b)
{
    const double middle = std::midpoint(a, b);
    for (const double scale : {1.0, 10.0, 100.0}) {
        if (const double value = std::round(middle * scale) / scale; std::abs(value - middle) <= std::abs(b - a) / 10)
            return value;
    }
    return std::round(middle * 1000) / 1000;
}

double inRange(std::string_view key, double value)
{
    const ParamRange& range = paramSpec(key).range;
    return std::clamp(value, range.min, range.max);
}

} // namespace

OpenThresholds::OpenThresholds(const std::vector<Lesson>& lessons)
{
    for (const Lesson& lesson : lessons) {
        m_diagonal = std::max(m_diagonal, std::hypot(lesson.frame.size.width, lesson.frame.size.height));
        for (const Example& example : lesson.wanted) {
            if (const auto* circle = std::get_if<Circle>(&example))
                m_radii.push_back(circle->radius);
            else if (const auto* segment = std::get_if<Segment>(&example))
                m_segmentLengths.push_back(lengthOf(*segment));
            else
                m_hasLines = true;
        }
    }
}

Params OpenThresholds::opened(Params params) const
{
    if (!m_radii.empty()) {
        const auto [smallest, largest] = std::ranges::minmax(m_radii);
        params.circleSpace.radiusMin = inRange("radius-min", std::floor(smallest / sizeReach));
        params.circleSpace.radiusMax = inRange("radius-max", std::ceil(largest * sizeReach) + 1);
        params.circles.score = std::min(params.circles.score.value_or(usualScore), usualScore);
    }
    if (!m_segmentLengths.empty())
        params.segments.length = inRange("segment-length", std::floor(std::ranges::min(m_segmentLengths) / 3));
    if (m_hasLines)
        params.lines.votes = leastVotes;
    return params;
}

Params OpenThresholds::fitted(Params open, Scorecard& card) const
{
    std::vector<Scorecard::Cut> cuts;
    std::vector<std::function<void(double)>> setters;
    const auto add = [&](Scorecard::Cut cut, std::function<void(double)> set) {
        cuts.push_back(std::move(cut));
        setters.push_back(std::move(set));
    };
    CircleSpaceParams& space = open.circleSpace;
    if (!m_radii.empty()) {
        const double least = space.radiusMin.value_or(0);
        const double most = space.radiusMax.value_or(0);
        add({Kind::Circle, [](const Entry& entry) { return entry.size + radiusSlack; }, least, most, radiusScatter},
            [&](double value) { space.radiusMin = value; });
        add({Kind::Circle, [](const Entry& entry) { return radiusSlack - entry.size; }, -most, -least, radiusScatter},
            [&](double value) { space.radiusMax = std::max(-value, space.radiusMin.value_or(0)); });
        if (open.circles.score >= usualScore)
            add({Kind::Circle, &Entry::score, usualScore, 1, scoreScatter},
                [&](double value) { open.circles.score = value; });
    }
    if (!m_segmentLengths.empty())
        add({Kind::Segment, &Entry::size, std::min(open.segments.length.value_or(0), m_diagonal), m_diagonal,
             lengthScatter},
            [&](double value) { open.segments.length = value; });
    if (m_hasLines)
        add({Kind::Line, &Entry::size, leastVotes, leastVotes + m_diagonal, lengthScatter},
            [&](double value) { open.lines.votes = static_cast<int>(value); });

    card.fit(cuts);
    for (std::size_t i = 0; i < cuts.size(); ++i)
        setters[i](roundMiddle(cuts[i].low, cuts[i].high));
    return open;
}

} // namespace houghscope
