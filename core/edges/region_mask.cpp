#include "core/edges/region_mask.h"

#include <algorithm>
#include <cmath>

namespace houghscope {
namespace {

/// Where the line at height y enters and leaves the region, in pairs from the left.
std::vector<double> crossings(const Region& region, double y)
{
    std::vector<double> xs;
    if (region.shape == Region::Shape::Polygon) {
        for (Point previous = region.points.back(); const Point& point : region.points) {
            if ((previous.y <= y) != (point.y <= y))
                xs.push_back(std::lerp(previous.x, point.x, (y - previous.y) / (point.y - previous.y)));
            previous = point;
        }
        std::ranges::sort(xs);
        return xs;
    }
    const Point a = region.points.front();
    const Point b = region.points.back();
    if (y < std::min(a.y, b.y) || y > std::max(a.y, b.y))
        return xs;
    double halfWidth = std::abs(b.x - a.x) / 2;
    if (region.shape == Region::Shape::Ellipse && a.y != b.y) {
        const double height = (2 * y - a.y - b.y) / (b.y - a.y);
        halfWidth *= std::sqrt(std::max(0.0, 1 - height * height));
    }
    return {(a.x + b.x) / 2 - halfWidth, (a.x + b.x) / 2 + halfWidth};
}

void paintRow(std::span<std::uint8_t> row, const std::vector<Region>& regions, double y, double scale,
              std::uint8_t value)
{
    const auto column = [&](double x) { return (x + 0.5) / scale - 0.5; };
    const auto within = [&](double x) { return static_cast<int>(std::clamp(x, 0.0, static_cast<double>(row.size()))); };
    for (const Region& region : regions) {
        const std::vector<double> xs = crossings(region, y);
        for (std::size_t i = 0; i + 1 < xs.size(); i += 2) {
            const int first = within(std::ceil(column(xs[i])));
            const int end = within(std::floor(column(xs[i + 1])) + 1);
            std::fill(row.begin() + first, row.begin() + std::max(first, end), value);
        }
    }
}

} // namespace

std::vector<std::uint8_t> drawRegionMask(const Layout& layout, const RegionParams& regions)
{
    std::vector<std::uint8_t> mask(layout.elements);
    for (double scale = 1; const gpu::Level& level : layout.levels) {
        for (int y = 0; y < level.height; ++y) {
            const auto row = std::span(mask).subspan(level.offset + y * level.stride, level.width);
            const double fullY = (y + 0.5) * scale - 0.5;
            if (regions.included.empty())
                std::ranges::fill(row, 255);
            paintRow(row, regions.included, fullY, scale, 255);
            paintRow(row, regions.excluded, fullY, scale, 0);
        }
        scale *= 2;
    }
    return mask;
}

} // namespace houghscope
