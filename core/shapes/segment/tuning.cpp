#include "core/shapes/segment/tuning.h"

#include "core/shapes/segment/kind.h"

#include <algorithm>
#include <limits>

namespace houghscope {
namespace {

double lengthIn(const Shape& shape)
{
    return lengthOf(std::get<Segment>(shape));
}

} // namespace

const KindTuning& SegmentKind::tuning() const
{
    static const SegmentTuning tuning;
    return tuning;
}

double SegmentTuning::misfit(const Shape& detected, const Shape& drawn) const
{
    // A segment may leave this share of an example uncovered.
    constexpr double maxUncovered = 0.4;
    const auto& segment = std::get<Segment>(detected);
    const auto& span = std::get<Segment>(drawn);
    const Point along = normalized(span.to - span.from);
    const auto local = [&](Point p) { return Point{dot(p - span.from, along), cross(along, p - span.from)}; };
    const Point a = local(segment.from);
    const Point b = local(segment.to);
    if (span.from == span.to || std::abs(b.y - a.y) >= maxDrawnTurn * lengthOf(segment))
        return std::numeric_limits<double>::infinity();
    const double start = std::max(std::min(a.x, b.x), 0.0);
    const double end = std::min(std::max(a.x, b.x), lengthOf(span));
    const auto aside = [&](double x) { return std::abs(std::lerp(a.y, b.y, (x - a.x) / (b.x - a.x))); };
    return std::max(std::max(aside(start), aside(end)) / tolerance(drawn),
                    (1 - (end - start) / lengthOf(span)) / maxUncovered);
}

/// The detection may be much longer than what was drawn.
Shape SegmentTuning::snapped(const Shape& drawn, const Shape& /*detected*/) const
{
    return drawn;
}

std::string SegmentTuning::inWords(const Shape& detected) const
{
    const auto& segment = std::get<Segment>(detected);
    return "a segment from " + pointText(segment.from) + " to " + pointText(segment.to);
}

std::vector<Hypothesis> SegmentTuning::hypotheses(const Miss& miss) const
{
    using enum Hypothesis::Role;
    constexpr std::string_view selection = "segment selection";
    std::vector<Hypothesis> hypotheses;
    if (!miss.result.params.angles.empty())
        hypotheses.push_back(
            anglesHypothesis(miss, selection, [](const Shape& shape) { return thetaOf(std::get<Segment>(shape)); }));
    const KindParams<Segment>& params = miss.result.resolved.of<Segment>();
    const double shortest = params.length.value_or(0);
    hypotheses.push_back(countHypothesis(miss, selection, "max-segments", params.maxCount));
    hypotheses.push_back({Filter, selection, "segment-length",
                          alternatives("segment-length", stepsDown(shortest, 0.8, 4)), [&miss](const Recovery& found) {
                              const double size = lengthOf(std::get<Segment>(found.shape));
                              return "length " + rounded(size) + " is below " + settingOf(miss, "segment-length");
                          }});
    std::vector<double> gaps{4, 8, 16, 32, 64};
    std::erase_if(gaps, [&](double gap) { return gap <= params.gap; });
    hypotheses.push_back(
        {Setting, selection, "segment-gap", alternatives("segment-gap", gaps), [&miss](const Recovery& found) {
             return "it is broken by gaps of up to " + rounded(found.result.params.of<Segment>().gap) +
                    " px, longer than " + settingOf(miss, "segment-gap");
         }});
    hypotheses.push_back(strokeHypothesis(miss, selection));
    return hypotheses;
}

void SegmentTuning::reset(Params& params) const
{
    params.angles = {};
    params.of<Segment>() = {};
}

std::vector<SearchAxis> SegmentTuning::axes(const std::vector<LabelledFrame>& frames) const
{
    return {anglesAxis(frames),
            {SearchAxis::Type::Ordered, alternatives("segment-gap", std::vector<double>{1, 2, 4, 8, 16, 32, 64})}};
}

void SegmentTuning::openThresholds(Params& params, std::span<const Shape> wanted) const
{
    params.of<Segment>().length =
        inRange("segment-length", std::floor(lengthIn(std::ranges::min(wanted, {}, lengthIn)) / 3));
}

std::vector<Threshold> SegmentTuning::thresholds(const Params& open, double diagonal) const
{
    return {{lengthIn, [](Params& params, double value) { params.of<Segment>().length = value; },
             std::min(open.of<Segment>().length.value_or(0), diagonal), diagonal, lengthScatter}};
}

} // namespace houghscope
