#include "core/tuning/dials.h"

#include "core/formats/param_table.h"
#include "core/geometry/point_math.h"

#include <algorithm>

namespace houghscope {
namespace {

using enum Dial::Kind;
using Texts = std::vector<std::string>;
using Numbers = std::vector<double>;

template <typename Shape>
int countOf(const Lesson& lesson)
{
    return static_cast<int>(
        std::ranges::count_if(lesson.wanted, [](const Example& e) { return std::holds_alternative<Shape>(e); }));
}

template <typename Shape>
bool isWanted(const std::vector<Lesson>& lessons)
{
    return std::ranges::any_of(lessons, [](const Lesson& lesson) { return countOf<Shape>(lesson) > 0; });
}

Numbers wantedAngles(const Lesson& lesson)
{
    Numbers angles;
    for (const Example& example : lesson.wanted) {
        if (const auto stretch = stretchOf(example))
            angles.push_back(thetaOf(*stretch));
    }
    return angles;
}

/// The ranges that hold the wanted directions with a margin; none if they would hold every direction.
std::vector<AngleRange> rangesAround(const std::vector<Lesson>& lessons, double margin)
{
    Numbers angles;
    for (const Lesson& lesson : lessons)
        std::ranges::copy(wantedAngles(lesson), std::back_inserter(angles));
    std::ranges::sort(angles);
    const auto after = [&](std::size_t i) { return angles[(i + 1) % angles.size()]; };
    std::vector<std::size_t> ends;
    for (std::size_t i = 0; i < angles.size(); ++i) {
        if (after(i) + (i + 1 == angles.size() ? 180 : 0) - angles[i] > 2 * margin + 2)
            ends.push_back(i);
    }
    std::vector<AngleRange> ranges(ends.size());
    for (std::size_t i = 0; i < ends.size(); ++i)
        ranges[i] = anglesAround(after(ends[(i + ends.size() - 1) % ends.size()]), angles[ends[i]], margin);
    return ranges;
}

/// The most lines that any frame wants in one range.
std::ptrdiff_t mostInRange(const std::vector<Lesson>& lessons, std::vector<AngleRange> ranges)
{
    ranges.resize(std::max<std::size_t>(ranges.size(), 1));
    std::ptrdiff_t most = 0;
    for (const Lesson& lesson : lessons) {
        for (const AngleRange& range : ranges)
            most = std::max(
                most, std::ranges::count_if(wantedAngles(lesson), [&](double theta) { return range.contains(theta); }));
    }
    return most;
}

Dial anglesDial(const std::vector<Lesson>& lessons)
{
    Texts values;
    for (const double margin : {10, 5, 2})
        values.push_back(anglesText(rangesAround(lessons, margin)));
    return {Narrowing, alternatives("angles", values)};
}

/// Where no vote threshold parts the wanted lines from the rest on every frame, their rank may.
Dial lineCountDial(const std::vector<Lesson>& lessons)
{
    Dial dial{Choice, alternatives("max-lines", Numbers{100, 0})};
    if (std::ranges::none_of(lessons, &Lesson::isComplete))
        return dial;
    for (const double margin : {10, 5}) {
        const std::vector<AngleRange> ranges = rangesAround(lessons, margin);
        dial.positions.push_back(
            {{"angles", anglesText(ranges)}, {"max-lines", std::to_string(mostInRange(lessons, ranges))}});
    }
    return dial;
}

/// Centres may have to keep most of the distance that the wanted ones do, which drops the detail inside a circle.
Dial centreDistanceDial(const std::vector<Lesson>& lessons)
{
    double least = paramSpec("circle-distance").range.max;
    for (const Lesson& lesson : lessons) {
        for (const Example& first : lesson.wanted) {
            for (const Example& second : lesson.wanted) {
                const auto* a = std::get_if<Circle>(&first);
                const auto* b = std::get_if<Circle>(&second);
                if (a != nullptr && b != nullptr)
                    least = std::min(least, a == b ? 2 * a->radius : length(a->centre - b->centre));
            }
        }
    }
    return {Choice, alternatives("circle-distance", Numbers{0, std::floor(0.7 * least)})};
}

} // namespace

std::vector<Dial> dialsFor(const std::vector<Lesson>& lessons, const Params& start)
{
    std::vector<Dial> dials;
    if (isWanted<Circle>(lessons)) {
        dials.push_back({Narrowing, alternatives("polarity", Texts{"bright", "dark", "any"})});
        dials.push_back({Choice, alternatives("nested", Texts{"all", "outer", "strongest"})});
        dials.push_back({Ladder, alternatives("circle-score", Numbers{0.2, 0.26, 0.32, 0.38, 0.44, 0.5})});
        dials.push_back(centreDistanceDial(lessons));
    }
    if (isWanted<LineSpan>(lessons) || isWanted<Segment>(lessons))
        dials.push_back(anglesDial(lessons));
    if (isWanted<LineSpan>(lessons)) {
        dials.push_back({Ladder, alternatives("line-distance", Numbers{2, 5, 10, 20, 40})});
        dials.push_back(lineCountDial(lessons));
    }
    if (isWanted<Segment>(lessons))
        dials.push_back({Ladder, alternatives("segment-gap", Numbers{1, 2, 4, 8, 16, 32, 64})});
    dials.push_back({Choice, alternatives("stroke-width", Texts{"auto", "0", "12", "24"})});
    if (start.gradient.source == EdgeSource::Input)
        return dials;

    if (std::ranges::any_of(lessons, [](const Lesson& lesson) { return lesson.frame.format != PixelFormat::Gray; }))
        dials.push_back({Choice, alternatives("channel", Texts{"gray", "red", "green", "blue", "saturation"})});
    dials.push_back({Ladder, alternatives("blur", Numbers{1, 3, 5, 7, 11, 17})});
    dials.push_back({Canny, {}});
    dials.push_back({Choice, alternatives("equalize", Texts{"off", "clahe", "global"})});
    return dials;
}

Changes leapFor(const std::vector<Lesson>& lessons, const Params& start)
{
    // Faint shapes need an easy threshold, and an easy threshold needs the clutter taken down: neither pays alone.
    Changes leap;
    if (start.gradient.source == EdgeSource::Canny) {
        leap = cannyAuto();
        leap.push_back({"blur", "11"});
    }
    if (isWanted<Circle>(lessons))
        leap.insert(leap.end(), {{"circle-score", "0.38"}, {"nested", "strongest"}});
    return leap;
}

std::vector<Changes> cannyPositions(double automaticHigh)
{
    std::vector<Changes> positions;
    for (const double factor : {0.45, 0.67, 1.0, 1.5, 2.2, 3.3, 5.0, 7.5})
        positions.push_back(factor == 1 ? cannyAuto() : cannyAt(factor * automaticHigh));
    return positions;
}

} // namespace houghscope
