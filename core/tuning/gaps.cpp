#include "core/geometry.h"
#include "core/geometry/edge_index.h"
#include "core/tuning.h"
#include "kernels/common/tolerances.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace houghscope {
namespace {

constexpr int sections = 72;
/// A shorter gap is a flicker of the edge.
constexpr int minSections = 3;

/// Of a point of the outline, as a person would say it.
std::string_view sideOf(Point point, const Curve& outline)
{
    const auto* arc = std::get_if<EllipticArc>(&outline);
    const Point start = pointOn(outline, 0).position;
    const Point middle = arc != nullptr ? arc->centre : pointOn(outline, 0.5).position;
    if (arc == nullptr && distance(point, middle) < distance(start, middle) / 3)
        return "middle";
    static constexpr std::array<std::string_view, 8> sides{"right", "lower right", "bottom", "lower left",
                                                           "left",  "upper left",  "top",    "upper right"};
    const double eighths = toDegrees(std::atan2(point.y - middle.y, point.x - middle.x)) / 45;
    return sides.at(std::lround(eighths + sides.size()) % sides.size());
}

void describe(Gaps& gaps, double missingShare, const Curve& outline)
{
    if (missingShare == 0) {
        gaps.sentence =
            "Edges run along all of its outline, so it is their form or surroundings that count against it.";
    } else if (missingShare < 1) {
        const auto longest = std::ranges::max_element(gaps.polylines, {}, &std::vector<Point>::size);
        gaps.sentence = "No edge runs along " + std::to_string(static_cast<int>(100 * missingShare + 1e-9)) +
                        "% of its outline, mostly at its " +
                        std::string(sideOf(longest->at(longest->size() / 2), outline)) + ".";
    }
}

} // namespace

Gaps gapsOf(const Curve& outline, double tolerance, std::span<const EdgePoint> edges)
{
    const auto at = [&](double section) { return pointOn(outline, section / sections); };
    std::array<bool, sections> hasEdge{};
    for (int i = 0; i < sections; ++i) {
        const CurvePoint place = at(i + 0.5);
        const double halfLength = std::max(distance(at(i).position, place.position), 1.0);
        hasEdge.at(i) = std::ranges::any_of(edges, [&](const EdgePoint& edge) {
            const Point apart = edge.position - place.position;
            return std::abs(dot(apart, place.normal)) <= tolerance &&
                   std::abs(cross(apart, place.normal)) <= halfLength &&
                   std::abs(cross(edge.normal, place.normal)) <= MAX_TURN;
        });
    }
    // A gap may run through the start of a closed outline.
    const bool isClosed = distance(at(0).position, at(sections).position) < 1e-6;
    const auto first = static_cast<int>(isClosed ? std::ranges::find(hasEdge, true) - hasEdge.begin() : 0);
    Gaps gaps;
    int missing = 0;
    for (int end = first, start = first; end <= first + sections; ++end) {
        if (end < first + sections && !hasEdge.at(end % sections))
            continue;
        if (end - start >= minSections) {
            missing += end - start;
            std::vector<Point>& polyline = gaps.polylines.emplace_back();
            for (int i = start; i <= end; ++i)
                polyline.push_back(at(isClosed ? i % sections : i).position);
        }
        start = end + 1;
    }
    describe(gaps, 1.0 * missing / sections, outline);
    return gaps;
}

Gaps gapsOf(const Shape& shape, const Result& result, double tolerance, std::span<const EdgePoint> edges)
{
    const Curve outline = kindOf(shape).outline(shape, result.frame.size).value_or(Curve());
    const auto* match = std::get_if<Match>(&shape);
    if (match == nullptr)
        return gapsOf(outline, tolerance, edges);

    const EdgeIndex index(edges, result.frame.size);
    const std::vector<EdgePoint> points = pointsOf(chainsOf(*match, result.resolved, result.frame.size));
    std::vector<EdgePoint> lacking = points;
    std::erase_if(lacking, [&](const EdgePoint& point) { return index.hasEdgeAlong(point, sameOutline); });
    Gaps gaps;
    std::size_t missing = 0;
    for (const EdgeChain& chain : EdgeIndex(lacking, result.frame.size).chains(minSections)) {
        missing += chain.size();
        std::ranges::transform(chain, std::back_inserter(gaps.polylines.emplace_back()), &EdgePoint::position);
    }
    if (!points.empty())
        describe(gaps, static_cast<double>(missing) / static_cast<double>(points.size()), outline);
    return gaps;
}

} // namespace houghscope
