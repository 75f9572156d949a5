#include "core/edges/gradient_response.h"

#include "core/edges/blur.h"

#include <cmath>
#include <numeric>

namespace houghscope {
namespace {

using Filter = std::vector<double>;

Filter convolved(const Filter& a, const Filter& b)
{
    Filter result(a.size() + b.size() - 1);
    for (std::size_t i = 0; i < a.size(); ++i) {
        for (std::size_t j = 0; j < b.size(); ++j)
            result[i + j] += a[i] * b[j];
    }
    return result;
}

double energy(const Filter& filter)
{
    return std::inner_product(filter.begin(), filter.end(), filter.begin(), 0.0);
}

} // namespace

GradientResponse gradientResponse(const GradientParams& params)
{
    const std::vector<int> taps = gaussianTaps(params.blur);
    Filter common;
    for (int distance = -params.blur / 2; distance <= params.blur / 2; ++distance)
        common.push_back(taps.at(std::abs(distance)) / 256.0);
    for (int side = 3; side < params.aperture; side += 2)
        common = convolved(common, {1, 2, 1});
    const Filter smooth = convolved(common, {1, 2, 1});
    const Filter slope = convolved(common, {1, 0, -1});

    const auto middle = std::ssize(smooth) / 2;
    const double smoothSum = std::accumulate(smooth.begin(), smooth.end(), 0.0);
    double variance = 1.0 / 12; // A pixel averages over its own width.
    for (std::ptrdiff_t i = -middle; i <= middle; ++i)
        variance += smooth.at(i + middle) * static_cast<double>(i * i) / smoothSum;
    return {static_cast<float>(smoothSum * std::accumulate(slope.begin(), slope.begin() + middle, 0.0)),
            static_cast<float>(std::sqrt(energy(smooth) * energy(slope))), static_cast<float>(variance)};
}

gpu::Chroma chromaAt(int offset, const GradientParams& params)
{
    // Compression leaves blocks and blotches in the chroma, with steps of up to half a clear one.
    constexpr float minStep = CLEAR_STEP / 2;
    const float gradient = minStep * gradientResponse(params).step / (params.aperture == 7 ? 16.0F : 1.0F);
    return {offset, static_cast<int>(gradient * gradient)};
}

} // namespace houghscope
