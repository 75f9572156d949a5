#include "core/calibration.h"
#include "core/frame_colours.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace houghscope {
namespace {

class ColourSum {
public:
    void add(Rgba colour, double weight)
    {
        m_sums = {m_sums[0] + weight * colour.red, m_sums[1] + weight * colour.green, m_sums[2] + weight * colour.blue};
        m_weight += weight;
    }

    Rgba mean(std::uint8_t alpha) const
    {
        const auto byte = [&](double sum) { return static_cast<std::uint8_t>(std::lrint(sum / m_weight)); };
        return {byte(m_sums[0]), byte(m_sums[1]), byte(m_sums[2]), alpha};
    }

private:
    std::array<double, 3> m_sums{};
    double m_weight = 0;
};

Rgba borderColourOf(const Frame& frame)
{
    const auto [width, height] = frame.size;
    ColourSum sum;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; x += y == 0 || y == height - 1 ? 1 : std::max(width - 1, 1))
            sum.add(colourAt(frame, x, y), 1);
    }
    return sum.mean(0);
}

Rgba interpolated(const Frame& frame, Point at)
{
    const Point corner{std::floor(at.x), std::floor(at.y)};
    ColourSum sum;
    for (const Point step : {Point{0, 0}, Point{1, 0}, Point{0, 1}, Point{1, 1}}) {
        const Point pixel = corner + step;
        sum.add(colourAt(frame, std::clamp(static_cast<int>(pixel.x), 0, frame.size.width - 1),
                         std::clamp(static_cast<int>(pixel.y), 0, frame.size.height - 1)),
                (1 - std::abs(pixel.x - at.x)) * (1 - std::abs(pixel.y - at.y)));
    }
    return sum.mean(255);
}

} // namespace

Plane<Rgba> warpedPicture(const Frame& frame, const Warp& warp)
{
    checkFrameSize(warp.size);
    const Homography toPicture = warp.fromPicture.inverse();
    Plane<Rgba> picture{warp.size, std::vector(warp.size.area(), borderColourOf(frame))};
    auto pixel = picture.values.begin();
    for (int y = 0; y < warp.size.height; ++y) {
        for (int x = 0; x < warp.size.width; ++x, ++pixel) {
            const Point own{1.0 * x, 1.0 * y};
            const Point at = warp.lens ? warp.lens->distorted(toPicture(own)) : toPicture(own);
            if (toPicture.depth(own) > 0 && at.x >= -0.5 && at.y >= -0.5 && at.x <= frame.size.width - 0.5 &&
                at.y <= frame.size.height - 0.5)
                *pixel = interpolated(frame, at);
        }
    }
    return picture;
}

Warp croppedWarp(Warp warp, std::span<const Point> points, double margin)
{
    const Point last{warp.size.width - 1.0, warp.size.height - 1.0};
    Point low = last;
    Point high;
    for (const Point point : points) {
        const auto [x, y] = warp.fromPicture(point);
        low = {std::clamp(std::round(x - margin), 0.0, low.x), std::clamp(std::round(y - margin), 0.0, low.y)};
        high = {std::clamp(std::round(x + margin), high.x, last.x), std::clamp(std::round(y + margin), high.y, last.y)};
    }
    warp.fromPicture = Homography::similarity(1, 0, -1 * low) * warp.fromPicture;
    warp.size = {static_cast<int>(high.x - low.x) + 1, static_cast<int>(high.y - low.y) + 1};
    return warp;
}

Warp levellingWarp(const Params& params, Size frame, double tiltDeg)
{
    Warp warp = correctingWarp(params, frame);
    const Point middle{(frame.width - 1) / 2.0, (frame.height - 1) / 2.0};
    warp.fromPicture = Homography::similarity(1, -tiltDeg, middle) * Homography::similarity(1, 0, -1 * middle);
    return warp;
}

} // namespace houghscope
