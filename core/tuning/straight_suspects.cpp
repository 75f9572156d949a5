#include "core/shapes/strokes.h"
#include "core/tuning/suspects.h"

#include <algorithm>
#include <numeric>

namespace houghscope {
namespace {

using enum Suspect::Role;

constexpr std::string_view voting = "line votes";
constexpr std::string_view lineSelection = "line selection";
constexpr std::string_view segmentSelection = "segment selection";
// How far a drawn angle may be off, in degrees.
constexpr double angleMargin = 5;

std::string foundTheta(const Loss& loss, const Recovery& found)
{
    return "theta " + rounded(std::holds_alternative<Segment>(loss.shape)
                                  ? thetaOf(found.result.segments.at(found.index))
                                  : found.result.lines.at(found.index).thetaDeg);
}

Suspect anglesSuspect(const Loss& loss, std::string_view stage, double theta)
{
    std::vector<AngleRange> ranges = loss.result.params.angles;
    ranges.push_back(anglesAround(theta, theta, angleMargin));
    return {Bar, stage, "angles", {{{"angles", anglesText(ranges)}}}, [&loss](const Recovery& found) {
                return foundTheta(loss, found) + " is outside " + settingOf(loss, "angles");
            }};
}

void addThetaSuspects(std::vector<Suspect>& suspects, const Loss& loss, double theta)
{
    const LineSpaceParams& space = loss.result.params.lineSpace;
    const auto add = [&](std::string_view key, double limit, const std::string& side) {
        suspects.push_back({Bar, voting, key, {{{key, rounded(limit)}}}, [&loss, key, side](const Recovery& found) {
                                return foundTheta(loss, found) + " is " + side + " " + settingOf(loss, key);
                            }});
    };
    if (theta - angleMargin < space.thetaMin)
        add("theta-min", std::max(0.0, std::floor(theta - angleMargin)), "below");
    if (theta + angleMargin > space.thetaMax)
        add("theta-max", std::min(180.0, std::ceil(theta + angleMargin)), "above");
}

Suspect votesSuspect(const Loss& loss, const Segment& drawn)
{
    // With fewer, what lies along the drawn line is chance.
    const double least = std::clamp(std::floor(0.1 * lengthOf(drawn)), 10.0, 30.0);
    const double threshold = loss.result.resolved.lines.votes.value_or(0);
    return {Filter, lineSelection, "line-votes", alternatives("line-votes", stepsDown(threshold, 0.85, least)),
            [&loss](const Recovery& found) {
                return "its " + std::to_string(found.result.lines.at(found.index).votes) + " votes are not above " +
                       settingOf(loss, "line-votes");
            }};
}

Suspect mergeSuspect(const Loss& loss, const Segment& drawn)
{
    const double distance = loss.result.resolved.lines.distance.value_or(0);
    return {Filter, lineSelection, "line-distance", alternatives("line-distance", stepsDown(distance, 0.6, 2)),
            [&loss, drawn](const Recovery&) {
                const auto apart = [&](const Line& line) {
                    return std::midpoint(std::abs(offsetFrom(line, drawn.from)), std::abs(offsetFrom(line, drawn.to)));
                };
                return "it merges into a stronger line " +
                       rounded(apart(std::ranges::min(loss.result.lines, {}, apart))) + " px away, at " +
                       settingOf(loss, "line-distance");
            }};
}

void addLineSuspects(std::vector<Suspect>& suspects, const Loss& loss, const Segment& drawn)
{
    const LineParams& params = loss.result.params.lines;
    addThetaSuspects(suspects, loss, thetaOf(drawn));
    suspects.push_back(countSuspect(loss, lineSelection, "max-lines", params.maxCount));
    suspects.push_back(votesSuspect(loss, drawn));
    if (!loss.result.lines.empty())
        suspects.push_back(mergeSuspect(loss, drawn));
    suspects.push_back(defaultSuspect(loss, voting, "theta-step", "spreads its votes over many cells"));
    suspects.push_back(defaultSuspect(loss, voting, "rho-step", "gives it no peak of its own"));
    suspects.push_back(
        defaultSuspect(loss, lineSelection, "line-refine", "neither fits lines nor centres them on strokes"));
}

void addSegmentSuspects(std::vector<Suspect>& suspects, const Loss& loss)
{
    const SegmentParams& params = loss.result.resolved.segments;
    const double shortest = params.length.value_or(0);
    suspects.push_back(countSuspect(loss, segmentSelection, "max-segments", params.maxCount));
    suspects.push_back({Filter, segmentSelection, "segment-length",
                        alternatives("segment-length", stepsDown(shortest, 0.8, 4)),
                        [&loss, shortest](const Recovery& found) {
                            const double size = lengthOf(found.result.segments.at(found.index));
                            return "length " + rounded(size) +
                                   (size < shortest ? " is below " : " is too little for so faint an edge at ") +
                                   settingOf(loss, "segment-length");
                        }});
    std::vector<double> gaps{4, 8, 16, 32, 64};
    std::erase_if(gaps, [&](double gap) { return gap <= params.gap; });
    suspects.push_back(
        {Setting, segmentSelection, "segment-gap", alternatives("segment-gap", gaps), [&loss](const Recovery& found) {
             return "it is broken by gaps of up to " + rounded(found.result.params.segments.gap) + " px, longer than " +
                    settingOf(loss, "segment-gap");
         }});
}

} // namespace

std::vector<Suspect> straightSuspects(const Loss& loss, const Segment& drawn)
{
    const Params& params = loss.result.params;
    const bool isSegment = std::holds_alternative<Segment>(loss.shape);
    const std::string_view selection = isSegment ? segmentSelection : lineSelection;
    std::vector<Suspect> suspects;
    if (!params.angles.empty())
        suspects.push_back(anglesSuspect(loss, selection, thetaOf(drawn)));
    if (isSegment)
        addSegmentSuspects(suspects, loss);
    else
        addLineSuspects(suspects, loss, drawn);
    suspects.push_back(strokeSuspect(loss, selection, params.strokeWidth.value_or(straightStrokeWidth)));
    return suspects;
}

} // namespace houghscope
