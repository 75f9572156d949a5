#include "core/shapes/straight_tuning.h"

#include "core/error.h"

#include <algorithm>
#include <iterator>

namespace houghscope {
namespace {

std::vector<double> wantedAngles(const LabelledFrame& labelled)
{
    std::vector<double> angles;
    for (const Example& example : labelled.wanted) {
        if (const auto* drawn = std::get_if<Segment>(&example.drawn))
            angles.push_back(thetaOf(*drawn));
    }
    return angles;
}

} // namespace

const Kind& StraightTuning::drawnAs() const
{
    return kindOf(Segment());
}

const Drawing& StraightTuning::drawing() const
{
    static constexpr Drawing drawing{.name = "line",
                                     .syntax = "X1,Y1,X2,Y2",
                                     .help = "A stretch of the line that was missed; a segment if --find has segments.",
                                     .gesture = "Drag along {} line or segment",
                                     .askKey = "Shift+A",
                                     .markModifiers = "Ctrl+Shift",
                                     .stage = "line fit",
                                     .place = 1};
    return drawing;
}

Shape StraightTuning::drawnThrough(std::span<const Point> points) const
{
    return Segment{points[0], points[1]};
}

void StraightTuning::checkDrawn(const Shape& drawn) const
{
    if (lengthOf(std::get<Segment>(drawn)) < 2)
        throw ParamError("the line's ends must be at least 2 px apart");
}

double StraightTuning::tolerance(const Shape& drawn) const
{
    return 3.5 + 0.01 * lengthOf(std::get<Segment>(drawn));
}

Hypothesis anglesHypothesis(const Miss& miss, std::string_view stage, double (*theta)(const Shape&))
{
    const double drawn = thetaOf(std::get<Segment>(miss.example.drawn));
    std::vector<AngleRange> ranges = miss.result.params.angles;
    ranges.push_back(anglesAround(drawn, drawn, drawnAngleMargin));
    return {Hypothesis::Role::Bound,
            stage,
            "angles",
            {{{"angles", anglesText(ranges)}}},
            [&miss, theta](const Recovery& found) {
                return "theta " + rounded(theta(found.shape)) + " is outside " + settingOf(miss, "angles");
            }};
}

std::vector<AngleRange> rangesAround(const std::vector<LabelledFrame>& frames, double margin)
{
    std::vector<double> angles;
    for (const LabelledFrame& labelled : frames)
        std::ranges::copy(wantedAngles(labelled), std::back_inserter(angles));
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

std::ptrdiff_t maxInRange(const std::vector<LabelledFrame>& frames, std::vector<AngleRange> ranges)
{
    ranges.resize(std::max<std::size_t>(ranges.size(), 1));
    std::ptrdiff_t maximum = 0;
    for (const LabelledFrame& labelled : frames) {
        for (const AngleRange& range : ranges)
            maximum = std::max(maximum, std::ranges::count_if(wantedAngles(labelled),
                                                              [&](double theta) { return range.contains(theta); }));
    }
    return maximum;
}

SearchAxis anglesAxis(const std::vector<LabelledFrame>& frames)
{
    std::vector<std::string> values;
    for (const double margin : {10, 5, 2})
        values.push_back(anglesText(rangesAround(frames, margin)));
    return {SearchAxis::Type::Narrowing, alternatives("angles", values)};
}

} // namespace houghscope
