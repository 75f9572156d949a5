#include "core/shapes/template/learning.h"

#include "core/edges/edge_points.h"
#include "core/error.h"
#include "core/frame_colours.h"
#include "core/geometry/edge_index.h"
#include "kernels/template/shared.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <numeric>
#include <ranges>

namespace houghscope {
namespace {

constexpr std::size_t minPoints = 16;
constexpr std::size_t minChainLength = 5;
/// An edge belongs to the outline if its step is this share of the strongest edges', and so many grey levels. What is
/// fainter is grain, shading or ground, and will not be there in the next one.
constexpr double minHeightShare = 0.35;
constexpr double minHeight = 6;
/// The pyramid ends before the template is this small, in pixels from its middle to a corner.
constexpr double minLevelRadius = 6;
constexpr std::size_t maxShownPoints = 3000;

bool isOpaque(Rgba pixel)
{
    return pixel.alpha >= 128;
}

/// With a margin, and with every pixel that is not part of the template in the colour of the nearest that is, so that
/// its own border is no edge.
Plane<Rgba> filledOut(const Plane<Rgba>& pixels, int margin)
{
    const Size size{pixels.size.width + 2 * margin, pixels.size.height + 2 * margin};
    Plane<Rgba> filled{size, std::vector<Rgba>(size.area())};
    std::deque<int> open;
    for (int i = 0; i < std::ssize(pixels.values); ++i) {
        if (isOpaque(pixels.values[i])) {
            open.push_back((i / pixels.size.width + margin) * size.width + i % pixels.size.width + margin);
            filled.values[open.back()] = pixels.values[i];
        }
    }
    for (; !open.empty(); open.pop_front()) {
        const int own = open.front();
        const int x = own % size.width;
        for (const int next :
             {x > 0 ? own - 1 : own, x + 1 < size.width ? own + 1 : own, own - size.width, own + size.width}) {
            if (next >= 0 && next < std::ssize(filled.values) && !isOpaque(filled.values[next])) {
                filled.values[next] = filled.values[own];
                open.push_back(next);
            }
        }
    }
    return filled;
}

/// A picture that is cropped tightly has its best edges at its very border, and a coarse level may put them `slack`
/// beyond it. Beside a mask, though, is whatever the mask was to hide.
bool isPartOf(Point point, double slack, const Plane<Rgba>& pixels)
{
    constexpr double clearance = 1.2;
    const Point last{pixels.size.width - 1.0, pixels.size.height - 1.0};
    const auto isClear = [&](Point way) {
        const long x = std::lround(std::clamp(point.x + clearance * way.x, 0.0, last.x));
        const long y = std::lround(std::clamp(point.y + clearance * way.y, 0.0, last.y));
        return isOpaque(pixels.values[y * pixels.size.width + x]);
    };
    return std::min({point.x, point.y, last.x - point.x, last.y - point.y}) >= -slack &&
           std::ranges::all_of(std::array<Point, 4>{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}}, isClear);
}

std::vector<EdgeChain> strongChains(std::vector<EdgePoint> points, Size size)
{
    std::vector<double> heights(points.size());
    std::ranges::transform(points, heights.begin(), &EdgePoint::height);
    // Weighted by height, since faint edges may outnumber the outline's many times.
    std::ranges::sort(heights, std::greater{});
    const auto square = [](double height) { return height * height; };
    double half = std::transform_reduce(heights.begin(), heights.end(), 0.0, std::plus{}, square) / 2;
    const auto typical = std::ranges::find_if(heights, [&](double height) { return (half -= square(height)) <= 0; });
    const double limit = std::max(minHeight, typical == heights.end() ? 0 : minHeightShare * *typical);
    std::erase_if(points, [&](const EdgePoint& point) { return point.height < limit; });
    return EdgeIndex(points, size).chains(minChainLength);
}

/// For each level that has enough of them, in the template's own pixels.
std::vector<std::vector<EdgeChain>> edgePyramid(const Plane<Rgba>& pixels, const Params& params, EdgeFinder& edges)
{
    const double radius = std::hypot(pixels.size.width, pixels.size.height) / 2;
    const int levelCount = 1 + std::max(0, static_cast<int>(std::log2(radius / minLevelRadius)));
    const int margin = std::max(8, 1 << levelCount);
    const Frame frame = frameOf(filledOut(pixels, margin));
    Params own;
    own.find = kindSet<Match>;
    own.channel = frame.format == PixelFormat::Gray ? Channel::Gray : params.channel;
    own.gradient = params.gradient;
    edges.setInput(frame, own, {frame.size, {}, {}}, levelCount, false);

    std::vector<std::vector<EdgeChain>> pyramid;
    for (int level = 0; level < levelCount; ++level) {
        const auto inTemplate = [&](Point at) {
            return (1 << level) * (at + Point{0.5, 0.5}) - Point{margin + 0.5, margin + 0.5};
        };
        std::vector<EdgePoint> points = readEdgePoints(edges, level);
        std::erase_if(points, [&](const EdgePoint& point) {
            return point.normal == Point() || !isPartOf(inTemplate(point.position), 0.5 * (1 << level), pixels);
        });
        const gpu::Level& size = edges.layout().levels.at(level);
        std::vector<EdgeChain> chains = strongChains(std::move(points), {size.width, size.height});
        if (pointsOf(chains).size() < minPoints)
            break;
        for (EdgeChain& chain : chains) {
            for (EdgePoint& point : chain)
                point = {inTemplate(point.position), normalized(point.normal), point.height};
        }
        pyramid.push_back(std::move(chains));
    }
    return pyramid;
}

/// Of a thing that was cut out along its outline, there is no edge left but the cut. Only wholly transparent pixels
/// make one, so that a mask can be told from it.
std::vector<std::vector<EdgeChain>> outlinePyramid(const Plane<Rgba>& pixels, const Params& params, EdgeFinder& edges)
{
    constexpr std::size_t cutToInside = 4;
    auto inside = edgePyramid(pixels, params, edges);
    if (std::ranges::none_of(pixels.values, [](Rgba pixel) { return pixel.alpha == 0; }))
        return inside;
    Plane<Rgba> silhouette = pixels;
    for (Rgba& pixel : silhouette.values)
        pixel = {pixel.alpha, pixel.alpha, pixel.alpha, 255};
    auto cut = edgePyramid(silhouette, params, edges);
    const auto sizeOf = [](const auto& pyramid) { return pyramid.empty() ? 0 : pointsOf(pyramid.front()).size(); };
    return sizeOf(cut) > cutToInside * sizeOf(inside) ? cut : inside;
}

/// Evenly along the chains, and then in the order of the golden ratio's multiples.
std::vector<EdgePoint> samplesOf(const std::vector<EdgePoint>& points)
{
    const std::size_t count = std::min<std::size_t>(points.size(), gpu::MaxTemplatePoints) / 8 * 8;
    auto stride = static_cast<std::size_t>(static_cast<double>(count) / std::numbers::phi);
    while (std::gcd(stride, count) > 1)
        ++stride;
    std::vector<EdgePoint> samples(count);
    for (std::size_t i = 0; i < count; ++i)
        samples[i] = points[i * stride % count * points.size() / count];
    return samples;
}

/// The places that have some of the outline to their left and right, and above and below.
void fillInside(LearntOutline& outline, const std::vector<EdgePoint>& points, double step)
{
    std::map<long, Interval> rows;
    std::map<long, Interval> columns;
    const auto widen = [&](std::map<long, Interval>& spans, double across, double along) {
        Interval& span = spans.try_emplace(std::lround(across / step), Interval{along, along}).first->second;
        span = {std::min(span.from, along), std::max(span.to, along)};
    };
    for (const EdgePoint& point : points) {
        widen(rows, point.position.y, point.position.x);
        widen(columns, point.position.x, point.position.y);
    }
    for (const auto& [row, across] : rows) {
        for (const auto& [column, down] : columns) {
            const Point place = step * Point{static_cast<double>(column), static_cast<double>(row)};
            if (across.from < place.x && place.x < across.to && down.from < place.y && place.y < down.to)
                outline.inside.push_back(place);
        }
    }
    outline.area = step * step * static_cast<double>(outline.inside.size());
}

double widthAlong(const std::vector<EdgePoint>& points, Point way, double* middle = nullptr)
{
    const auto along = [way](const EdgePoint& point) { return dot(point.position, way); };
    const auto [first, last] = std::ranges::minmax(points, {}, along);
    if (middle != nullptr)
        *middle = std::midpoint(along(first), along(last));
    return along(last) - along(first);
}

} // namespace

TemplateModel learn(const Template& taught, const Params& params, EdgeFinder& edges)
{
    const Plane<Rgba> pixels = taught.picture.pixels();
    auto pyramid = outlinePyramid(pixels, params, edges);
    if (pyramid.empty())
        throw ParamError("template: '" + taught.name +
                         "' is blank: it has no outline to look for; include the thing's "
                         "edge, and a little of its ground");
    const Point middle{(pixels.size.width - 1) / 2.0, (pixels.size.height - 1) / 2.0};
    for (std::vector<EdgeChain>& chains : pyramid) {
        for (EdgePoint& point : std::views::join(chains))
            point.position = point.position - middle;
    }

    TemplateModel model;
    LearntOutline outline;
    const std::vector<EdgePoint> finest = pointsOf(pyramid.front());
    widthAlong(finest, {1, 0}, &outline.hub.x);
    widthAlong(finest, {0, 1}, &outline.hub.y);
    for (int degrees = 0; degrees < 180; degrees += 2)
        model.length = std::max(model.length, widthAlong(finest, unitVector(degrees)));
    for (const EdgePoint& point : finest) {
        model.radius = std::max(model.radius, length(point.position - outline.hub));
        model.bounds = std::max(model.bounds, length(point.position));
    }
    constexpr double stepsAlong = 100;
    fillInside(outline, finest, std::max(1.0, model.length / stepsAlong));

    for (const std::vector<EdgeChain>& chains : pyramid) {
        std::vector<EdgePoint> points = pointsOf(chains);
        if (outline.chains.empty() && (points.size() <= maxShownPoints || &chains == &pyramid.back()))
            outline.chains = chains;
        for (EdgePoint& point : points)
            point.position = point.position - outline.hub;
        model.levels.push_back({points, samplesOf(points)});
    }
    model.outline = std::make_shared<LearntOutline>(std::move(outline));
    return model;
}

} // namespace houghscope
