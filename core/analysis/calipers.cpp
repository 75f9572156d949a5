#include "core/analysis/calipers.h"

#include "core/edges/frame_layout.h"
#include "core/geometry/point_math.h"

#include <algorithm>
#include <array>

namespace houghscope {
namespace {

/// Half of a Gaussian's derivative with a sigma of 1.2, from the first sample outwards.
constexpr std::array<double, 3> slopeWeights{0.707, 0.499, 0.132};
constexpr double slopeVariance = 1.2 * 1.2;
constexpr int weightCount = slopeWeights.size();
/// Both sides of the widest stroke, and a sample beyond.
constexpr int reach = 4;

/// The steepness from -reach to reach.
using Slopes = std::array<double, 2 * reach + 1>;

/// As the grey stage, but unrounded and to any scale.
double levelOf(double red, double green, double blue, Channel channel)
{
    switch (channel) {
    case Channel::Red:
        return red;
    case Channel::Green:
        return green;
    case Channel::Blue:
        return blue;
    case Channel::Saturation:
        return 1 - std::min({red, green, blue}) / std::max({red, green, blue, 1.0});
    case Channel::Gray:
        break;
    }
    return 0.299 * red + 0.587 * green + 0.114 * blue;
}

double levelAt(const Frame& frame, Channel channel, std::size_t x, std::size_t y)
{
    const std::uint8_t* pixels = frame.pixels.get();
    const std::size_t index = y * rowStrideOf(frame) + x * pixelBytes(frame.format);
    if (frame.format == PixelFormat::Bgrx || frame.format == PixelFormat::Bgr)
        return levelOf(pixels[index + 2], pixels[index + 1], pixels[index], channel);
    const double luma = pixels[index];
    if (frame.format == PixelFormat::Gray || channel == Channel::Gray)
        return luma;
    const Size chroma{(frame.size.width + 1) / 2, (frame.size.height + 1) / 2};
    const std::uint8_t* sample = pixels + frame.size.area() + y / 2 * chroma.width + x / 2;
    const double u = sample[0] - 128;
    const double v = sample[chroma.area()] - 128;
    return levelOf(luma + 1.402 * v, luma - 0.344 * u - 0.714 * v, luma + 1.772 * u, channel);
}

std::optional<Slopes> slopesAlong(const Frame& frame, Channel channel, const Caliper& caliper)
{
    constexpr int half = reach + weightCount;
    std::array<double, 2 * half + 1> profile{};
    for (int i = -half; i <= half; ++i) {
        const Point at = caliper.centre + i * caliper.step;
        const bool isInside = at.x >= 0 && at.y >= 0 && at.x < frame.size.width - 1 && at.y < frame.size.height - 1;
        if (!isInside)
            return std::nullopt;
        const auto x = static_cast<std::size_t>(at.x);
        const auto y = static_cast<std::size_t>(at.y);
        const auto along = [&, right = at.x - static_cast<double>(x)](std::size_t row) {
            return (1 - right) * levelAt(frame, channel, x, row) + right * levelAt(frame, channel, x + 1, row);
        };
        const double down = at.y - static_cast<double>(y);
        profile[i + half] = (1 - down) * along(y) + down * along(y + 1);
    }
    Slopes slopes{};
    for (std::size_t i = 0; i < slopes.size(); ++i) {
        const std::size_t middle = i + weightCount;
        for (std::size_t k = 0; k < slopeWeights.size(); ++k)
            slopes[i] += slopeWeights[k] * (profile[middle + k + 1] - profile[middle - k - 1]);
        slopes[i] = std::abs(slopes[i]);
    }
    return slopes;
}

/// The vertex of the parabola round the steepest sample between two offsets, if that is a peak of at least `least`.
std::optional<double> peakOf(const Slopes& slopes, int first, int last, double least)
{
    const double* middle = &slopes[reach];
    const double* peak = std::max_element(middle + first, middle + last + 1);
    if (*peak < least || *peak <= peak[-1] || *peak < peak[1])
        return std::nullopt;
    return static_cast<double>(peak - middle) + (peak[1] - peak[-1]) / (2 * (2 * *peak - peak[-1] - peak[1]));
}

} // namespace

CaliperReadings readCalipers(const Frame& frame, Channel channel, std::span<const Caliper> calipers)
{
    std::vector<std::optional<Slopes>> all(calipers.size());
    Slopes mean{};
    for (std::size_t i = 0; i < calipers.size(); ++i) {
        all[i] = slopesAlong(frame, channel, calipers[i]);
        const Slopes slopes = all[i].value_or(Slopes{});
        for (std::size_t k = 0; k < mean.size(); ++k)
            mean[k] += slopes[k] / static_cast<double>(calipers.size());
    }
    const double least = std::ranges::max(mean) / 3;
    const bool isStroke = std::min(mean[reach - 2], mean[reach + 2]) > mean[reach];

    CaliperReadings readings{std::vector<std::optional<double>>(calipers.size()), 0};
    for (std::size_t i = 0; i < calipers.size(); ++i) {
        const Slopes slopes = all[i].value_or(Slopes{});
        if (!isStroke) {
            readings.offsets[i] = peakOf(slopes, -2, 2, least);
            continue;
        }
        const auto before = peakOf(slopes, 1 - reach, -1, least);
        if (const auto after = peakOf(slopes, 1, reach - 1, least); before && after)
            readings.offsets[i] = (*before + *after) / 2;
    }
    // The logarithm of a Gaussian bends by one over its variance.
    if (const double bend = std::log(mean[reach] * mean[reach] / (mean[reach - 1] * mean[reach + 1]));
        !isStroke && bend > 1.0 / (reach * reach))
        readings.blurVariance = std::max(0.0, 1 / bend - slopeVariance);
    return readings;
}

} // namespace houghscope
