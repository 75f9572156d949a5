#include "core/levels.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

namespace houghscope {
namespace {

constexpr std::size_t tailPercent = 2;
constexpr float fenceSpreads = 3;        // Tukey's fence for what is "far out".
constexpr std::size_t minShapeArea = 36; // That of a disc 7 pixels across, which is too small to measure well.
constexpr float minGreys = 32;

void widen(Levels& range, float sample)
{
    range = {std::min(range.black, sample), std::max(range.white, sample)};
}

std::span<const float> coloursAt(const DeepPicture& picture, std::size_t pixel)
{
    return {picture.samples.get() + pixel * picture.channels, static_cast<std::size_t>(picture.colours())};
}

/// Spread over all rows and columns.
std::vector<float> someSamples(const DeepPicture& picture)
{
    constexpr std::size_t enoughPixels = 50'000;
    std::size_t stride = picture.size.area() / enoughPixels + 1;
    while (std::gcd(stride, picture.size.width) != 1)
        ++stride;
    std::vector<float> samples;
    for (std::size_t pixel = 0; pixel < picture.size.area(); pixel += stride)
        std::ranges::copy_if(coloursAt(picture, pixel), std::back_inserter(samples),
                             [](float sample) { return std::isfinite(sample); });
    return samples;
}

/// Where most samples lie.
Levels bulkRange(std::vector<float> samples)
{
    if (samples.empty())
        return {0, 0};
    const auto tail = static_cast<std::ptrdiff_t>(samples.size() * tailPercent / 100);
    const auto rank = [&](auto place) {
        std::ranges::nth_element(samples, place);
        return *place;
    };
    return {rank(samples.begin() + tail), rank(samples.end() - 1 - tail)};
}

/// Whether this sample is the peak of something that is larger than a speck at half of its height over `ground`.
bool isPeakOfShape(const DeepPicture& picture, std::size_t pixel, int channel, float ground)
{
    const auto [width, height] = picture.size;
    const auto above = [&](std::size_t at) { return coloursAt(picture, at)[channel] - ground; };
    const float peak = above(pixel);
    std::vector<std::size_t> region{pixel};
    for (std::size_t i = 0; i < region.size() && region.size() < minShapeArea; ++i) {
        const int centreX = static_cast<int>(region[i] % width);
        const int centreY = static_cast<int>(region[i] / width);
        for (int y = std::max(centreY - 1, 0); y <= std::min(centreY + 1, height - 1); ++y) {
            for (int x = std::max(centreX - 1, 0); x <= std::min(centreX + 1, width - 1); ++x) {
                const std::size_t neighbour = static_cast<std::size_t>(y) * width + x;
                const float share = above(neighbour) / peak;
                if (share > 1)
                    return false;
                if (share >= 0.5F && std::ranges::find(region, neighbour) == region.end())
                    region.push_back(neighbour);
            }
        }
    }
    return region.size() >= minShapeArea;
}

/// The bulk, widened by whatever is no speck. Samples that equal `fill` do not count.
Levels rangeAround(Levels bulk, const DeepPicture& picture, std::optional<float> fill)
{
    const float margin = fenceSpreads * (bulk.white - bulk.black);
    Levels range = bulk;
    Levels whole = bulk;
    for (std::size_t pixel = 0; pixel < picture.size.area(); ++pixel) {
        for (int channel = 0; channel < picture.colours(); ++channel) {
            const float sample = coloursAt(picture, pixel)[channel];
            if ((range.black <= sample && sample <= range.white) || !std::isfinite(sample) || sample == fill)
                continue;
            widen(whole, sample);
            // A shape is never clipped, however little of the picture it covers: that would move its edge.
            const float ground = std::clamp(sample, bulk.black, bulk.white);
            if (std::abs(sample - ground) <= margin || isPeakOfShape(picture, pixel, channel, ground))
                widen(range, sample);
        }
    }
    return range.black < range.white ? range : whole;
}

bool touchesBorder(const DeepPicture& picture, float value)
{
    const std::size_t width = picture.size.width;
    const std::size_t area = picture.size.area();
    const auto has = [&](std::size_t pixel) { return coloursAt(picture, pixel)[0] == value; };
    bool touches = false;
    for (std::size_t x = 0; x < width; ++x)
        touches |= has(x) || has(area - 1 - x);
    for (std::size_t start = 0; start < area; start += width)
        touches |= has(start) || has(start + width - 1);
    return touches;
}

/// The range without this value, if it fills the margins of a map, a scan or a turned picture, and would drown the
/// rest.
std::optional<Levels> rangeWithoutFill(const DeepPicture& picture, std::vector<float> samples, float fill)
{
    // Where most of a picture is one amount of light, that is its ground.
    const std::size_t filled = std::erase(samples, fill);
    if (samples.empty() || (filled > samples.size() && fill >= 0) || !touchesBorder(picture, fill))
        return {};
    const auto isDrownedByFill = [fill](Levels range) {
        return isDrowned(range, {std::min(range.black, fill), std::max(range.white, fill)});
    };
    const Levels bulk = bulkRange(std::move(samples));
    if (!isDrownedByFill(bulk))
        return {};
    const Levels range = rangeAround(bulk, picture, fill);
    return range.black < range.white && isDrownedByFill(range) ? std::optional(range) : std::nullopt;
}

Levels autoLevelsFor(Channel channel, const DeepPicture& picture)
{
    if (picture.colours() == 1 || channel < Channel::Red || channel > Channel::Blue)
        return picture.automatic;
    DeepPicture alone = picture;
    alone.channels = 1;
    float* target = alone.allocate();
    const int colour = static_cast<int>(channel) - static_cast<int>(Channel::Red);
    for (std::size_t pixel = 0; pixel < picture.size.area(); ++pixel)
        *target++ = coloursAt(picture, pixel)[colour];
    const Levels used = usedRange(alone);
    return isDrowned(used, picture.automatic) && used.black < used.white ? used : picture.automatic;
}

/// 0.1 rather than 0.10000000149.
double shortest(float value)
{
    std::array<char, 32> text{};
    double wide = 0;
    std::from_chars(text.begin(), std::to_chars(text.begin(), text.end(), value).ptr, wide);
    return wide;
}

} // namespace

float* DeepPicture::allocate()
{
    const auto bytes = allocatePixels(sampleCount() * sizeof(float));
    auto* values = reinterpret_cast<float*>(bytes.get());
    samples = {bytes, values};
    return values;
}

Frame unstretchedFrame(DeepPicture picture)
{
    Frame frame;
    frame.size = picture.size;
    frame.deep = std::make_shared<const DeepPicture>(std::move(picture));
    return frame;
}

DeepPicture withAlphaAsChannel(const DeepPicture& picture)
{
    const std::span samples(picture.samples.get(), picture.sampleCount());
    const std::size_t colours = picture.colours();
    float ground = INFINITY;
    for (std::size_t i = colours; i < samples.size(); i += picture.channels)
        ground = std::fmin(ground, samples[i]);
    DeepPicture composite = picture;
    composite.channels = picture.colours();
    float* target = composite.allocate();
    for (std::size_t i = 0; i < samples.size(); i += picture.channels) {
        for (const float colour : samples.subspan(i, colours))
            *target++ = colour + (samples[i + colours] - ground) * picture.nominal.white;
    }
    return composite;
}

Levels usedRange(const DeepPicture& picture)
{
    const std::vector<float> samples = someSamples(picture);
    if (!samples.empty()) {
        for (const float extreme : {std::ranges::min(samples), std::ranges::max(samples)}) {
            if (const std::optional<Levels> range = rangeWithoutFill(picture, samples, extreme))
                return *range;
        }
    }
    return rangeAround(bulkRange(samples), picture, {});
}

bool isDrowned(Levels used, Levels levels)
{
    return (used.white - used.black) / (levels.white - levels.black) < minGreys / 256;
}

Levels autoLevels(Levels used, Levels nominal)
{
    const float span = used.white - used.black;
    const bool isWithin = nominal.black <= used.black && used.white <= nominal.white;
    return span == 0 || (isWithin && 2 * span >= nominal.white - nominal.black) ? nominal : used;
}

Frame stretched(Frame frame, DeepPicture picture, Levels levels, const PixelAllocator& allocator)
{
    const double gain = 255 / (static_cast<double>(levels.white) - levels.black);
    const auto unit = [](double value, double top) { return value > 0 ? std::min(value, top) : 0; }; // NaN gives 0.
    const auto level = [&](float sample, double alpha) {
        const double value = std::isfinite(sample) ? unit((static_cast<double>(sample) - levels.black) * gain, 255) : 0;
        return static_cast<std::uint8_t>(255.5 - (255 - value) * alpha);
    };

    frame.size = picture.size;
    frame.rowStride = 0;
    frame.format = picture.colours() == 1 ? PixelFormat::Gray : PixelFormat::Bgrx;
    const auto pixels = allocator(byteCount(frame.size, frame.format));
    std::uint8_t* target = pixels.get();
    const int channels = picture.channels;
    const bool hasAlpha = picture.hasAlpha();
    const float* const end = picture.samples.get() + picture.sampleCount();
    for (const float* pixel = picture.samples.get(); pixel != end; pixel += channels) {
        const double alpha = hasAlpha ? unit(pixel[channels - 1], 1) : 1;
        if (channels >= 3) {
            *target++ = level(pixel[2], alpha);
            *target++ = level(pixel[1], alpha);
            *target++ = level(pixel[0], alpha);
            *target++ = 255;
        } else {
            *target++ = level(pixel[0], alpha);
        }
    }
    picture.applied = levels;
    frame.pixels = pixels;
    frame.deep = std::make_shared<const DeepPicture>(std::move(picture));
    return frame;
}

Frame withLevels(const Frame& frame, const Params& params, const Frame& last)
{
    if (!frame.deep)
        return frame;
    const Levels automatic = autoLevelsFor(params.channel, *frame.deep);
    const LevelParams& given = params.levels;
    // A point that was given pushes an automatic one along.
    const auto black = static_cast<float>(
        given.black.value_or(std::min<double>(automatic.black, given.white.value_or(automatic.white))));
    const Levels wanted{black, std::max(black, static_cast<float>(given.white.value_or(automatic.white)))};
    if (frame.pixels && frame.deep->applied == wanted)
        return frame;
    if (last.deep && last.deep->samples == frame.deep->samples && last.deep->applied == wanted)
        return last;
    return stretched(frame, *frame.deep, wanted);
}

LevelParams resolvedLevels(const Frame& frame, const LevelParams& params)
{
    if (!frame.deep)
        return params;
    return {params.black.value_or(shortest(frame.deep->applied.black)),
            params.white.value_or(shortest(frame.deep->applied.white))};
}

} // namespace houghscope
