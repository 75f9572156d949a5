#include "core/shapes/limits.h"

#include "core/shapes/shape_math.h"

#include <algorithm>

namespace houghscope {
namespace {

bool covers(const AngleRange& range, double thetaDeg)
{
    return range.contains(thetaDeg) || (thetaDeg == 0 && range.contains(180));
}

void warnOfCut(Result& result, const std::string& shapes, std::size_t kept, std::size_t found)
{
    if (kept < found)
        result.warnings.push_back("kept the " + std::to_string(kept) + " strongest of " + std::to_string(found) + " " +
                                  shapes + "; raise max-" + shapes + " for more");
}

template <typename Shape>
void keepFirst(Result& result, std::vector<Shape>& list, int maxCount, const std::string& shapes)
{
    const std::size_t found = list.size();
    if (maxCount > 0 && std::ssize(list) > maxCount)
        list.resize(maxCount);
    warnOfCut(result, shapes, list.size(), found);
}

} // namespace

void limitLines(Result& result)
{
    const Params& params = result.params;
    const std::vector<AngleRange> ranges = params.angles.empty() ? std::vector<AngleRange>(1) : params.angles;
    std::vector<int> counts(ranges.size());
    std::vector<Line> kept;
    std::size_t found = 0;
    for (const Line& line : result.lines) {
        bool isInRange = false;
        bool hasRoom = false;
        for (std::size_t i = 0; i < ranges.size(); ++i) {
            if (covers(ranges[i], line.thetaDeg)) {
                isInRange = true;
                hasRoom |= ++counts[i] <= params.lines.maxCount || params.lines.maxCount == 0;
            }
        }
        found += isInRange ? 1 : 0;
        if (hasRoom)
            kept.push_back(line);
    }
    result.lines = std::move(kept);
    warnOfCut(result, "lines", result.lines.size(), found);
}

void limitSegments(Result& result)
{
    const std::vector<AngleRange>& ranges = result.params.angles;
    if (!ranges.empty()) {
        std::erase_if(result.segments, [&](const Segment& segment) {
            return std::ranges::none_of(ranges,
                                        [&](const AngleRange& range) { return covers(range, thetaOf(segment)); });
        });
    }
    keepFirst(result, result.segments, result.params.segments.maxCount, "segments");
}

void limitCircles(Result& result)
{
    keepFirst(result, result.circles, result.params.circles.maxCount, "circles");
}

} // namespace houghscope
