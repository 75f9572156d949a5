#include "core/shapes/line/tuning.h"

#include "core/shapes/line/kind.h"

#include <algorithm>
#include <limits>

namespace houghscope {
namespace {

using enum SearchAxis::Type;
using Numbers = std::vector<double>;

// Fewer votes are chance.
constexpr int minVotes = 10;

/// Where no vote threshold parts the wanted lines from the rest on every frame, their rank may.
SearchAxis lineCountAxis(const std::vector<LabelledFrame>& frames)
{
    SearchAxis axis{Choice, alternatives("max-lines", Numbers{100, 0})};
    if (std::ranges::none_of(frames, &LabelledFrame::isComplete))
        return axis;
    for (const double margin : {10, 5}) {
        const std::vector<AngleRange> ranges = rangesAround(frames, margin);
        axis.positions.push_back(
            {{"angles", anglesText(ranges)}, {"max-lines", std::to_string(maxInRange(frames, ranges))}});
    }
    return axis;
}

} // namespace

const KindTuning& LineKind::tuning() const
{
    static const LineTuning tuning;
    return tuning;
}

double LineTuning::misfit(const Shape& detected, const Shape& drawn) const
{
    const auto& span = std::get<Segment>(drawn);
    const double first = offsetFrom(std::get<Line>(detected), span.from);
    const double last = offsetFrom(std::get<Line>(detected), span.to);
    if (std::abs(last - first) >= maxDrawnTurn * lengthOf(span))
        return std::numeric_limits<double>::infinity();
    return std::max(std::abs(first), std::abs(last)) / tolerance(drawn);
}

Shape LineTuning::snapped(const Shape& drawn, const Shape& detected) const
{
    const auto& line = std::get<Line>(detected);
    const auto onLine = [&](Point point) { return point - offsetFrom(line, point) * normalOf(line); };
    return Segment{onLine(std::get<Segment>(drawn).from), onLine(std::get<Segment>(drawn).to)};
}

std::string LineTuning::inWords(const Shape& detected) const
{
    const auto& line = std::get<Line>(detected);
    return "a line with rho " + rounded(line.rho) + ", theta " + rounded(line.thetaDeg) + " and " +
           std::to_string(line.votes) + " votes";
}

void LineTuning::reset(Params& params) const
{
    params.angles = {};
    params.of<Line>() = {.votes = {}, .refine = params.of<Line>().refine, .distance = {}};
}

std::vector<SearchAxis> LineTuning::axes(const std::vector<LabelledFrame>& frames) const
{
    return {
        anglesAxis(frames), {Ordered, alternatives("line-distance", Numbers{2, 5, 10, 20, 40})}, lineCountAxis(frames)};
}

void LineTuning::openThresholds(Params& params, std::span<const Shape> /*wanted*/) const
{
    params.of<Line>().votes = minVotes;
}

std::vector<Threshold> LineTuning::thresholds(const Params& /*open*/, double diagonal) const
{
    return {{member<Line, &Line::votes>,
             [](Params& params, double value) { params.of<Line>().votes = static_cast<int>(value); }, minVotes,
             minVotes + diagonal, lengthScatter}};
}

} // namespace houghscope
