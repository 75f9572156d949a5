#include "core/calibration.h"

#include <algorithm>

namespace houghscope {
namespace {

Point clamped(Point point, Size frame)
{
    return {std::clamp(point.x, -0.5, frame.width - 0.5), std::clamp(point.y, -0.5, frame.height - 0.5)};
}

std::vector<Point> cornersOf(Point a, Point b)
{
    return {a, {b.x, a.y}, b, {a.x, b.y}};
}

std::vector<Point> polygonOf(const Region& region)
{
    constexpr int ellipseCorners = 64;
    if (region.shape == Region::Shape::Polygon)
        return region.points;
    const Point a = region.points[0];
    const Point b = region.points[1];
    if (region.shape == Region::Shape::Rectangle)
        return cornersOf(a, b);
    const EllipticArc ellipse{0.5 * (a + b), std::abs(b.x - a.x) / 2, std::abs(b.y - a.y) / 2};
    std::vector<Point> corners(ellipseCorners);
    for (int i = 0; i < ellipseCorners; ++i)
        corners[i] = pointOn(ellipse, i / double{ellipseCorners}).position;
    return corners;
}

/// The polygon's image, cut off short of the horizon.
std::vector<Point> mappedPolygon(const std::vector<Point>& corners, const Homography& map)
{
    constexpr double minDepth = 0.01; // It is 1 among the plane's marks.
    std::vector<Point> image;
    Point previous = corners.back();
    for (const Point& corner : corners) {
        const double before = map.depth(previous) - minDepth;
        const double now = map.depth(corner) - minDepth;
        if ((before > 0) != (now > 0))
            image.push_back(map(previous + before / (before - now) * (corner - previous)));
        if (now > 0)
            image.push_back(map(corner));
        previous = corner;
    }
    image.resize(std::max<std::size_t>(image.size(), 3));
    return image;
}

/// The outline of what the corrected picture has pixels for; empty if that is all of the warped one.
std::vector<Point> coveredOutline(const Warp& warp)
{
    const int steps = warp.lens ? 12 : 1;
    const std::vector<Point> corners = cornersOf({-0.5, -0.5}, {warp.frame.width - 0.5, warp.frame.height - 0.5});
    std::vector<Point> outline;
    bool isWhole = !warp.isRectified();
    for (std::size_t side = 0; side < corners.size(); ++side) {
        for (int step = 0; step < steps; ++step) {
            const Point along = corners[(side + 1) % corners.size()] - corners[side];
            Point& point = outline.emplace_back(corners[side] + static_cast<double>(step) / steps * along);
            const Point seen = warp.lens ? warp.lens->distorted(point) : point;
            if (warp.lens && distance(seen, clamped(seen, warp.frame)) > 1) {
                point = clamped(warp.lens->corrected(clamped(seen, warp.frame)), warp.frame);
                isWhole = false;
            }
        }
    }
    return isWhole ? std::vector<Point>() : mappedPolygon(outline, warp.fromPicture);
}

} // namespace

std::vector<Point> sourceGrid(const Warp& warp, int spacing)
{
    const Homography toPicture = warp.fromPicture.inverse();
    const Point nowhere{-1e9, -1e9};
    std::vector<Point> grid;
    for (int y = 0; y < warp.size.height + spacing; y += spacing) {
        for (int x = 0; x < warp.size.width + spacing; x += spacing) {
            const Point node{static_cast<double>(x), static_cast<double>(y)};
            const Point point = toPicture.depth(node) > 0 ? toPicture(node) : nowhere;
            // Far outside the picture, a lens's polynomial folds back into it.
            const Point margin{2.0 * spacing, 2.0 * spacing};
            const Point near =
                clamped(point + margin, {warp.frame.width + 4 * spacing, warp.frame.height + 4 * spacing}) - margin;
            grid.push_back(warp.lens ? warp.lens->distorted(near) + (point - near) : point);
        }
    }
    return grid;
}

RegionParams warpedRegions(const RegionParams& regions, const Warp& warp)
{
    RegionParams warped = regions;
    for (auto* list : {&warped.included, &warped.excluded}) {
        for (Region& region : *list) {
            if (warp.isRectified())
                region = {Region::Shape::Polygon, mappedPolygon(polygonOf(region), warp.fromPicture)};
        }
    }
    // By the even-odd rule, a polygon that runs round the picture and then round the outline holds what is between.
    if (std::vector<Point> points = coveredOutline(warp); !points.empty()) {
        constexpr double beyond = 1e6;
        const std::vector<Point> around = cornersOf({-beyond, -beyond}, {beyond, beyond});
        points.push_back(points.front());
        points.insert(points.end(), around.begin(), around.end());
        points.push_back(around.front());
        warped.excluded.push_back({Region::Shape::Polygon, std::move(points)});
    }
    return warped;
}

} // namespace houghscope
