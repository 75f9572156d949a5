#include "core/calibration/light_picture.h"

#include "core/frames/frame_layout.h"
#include "core/levels.h"

#include <algorithm>
#include <cmath>

namespace houghscope {
namespace {

/// Video of limited range has its black and white at these levels.
constexpr double videoBlack = 16;
constexpr double videoWhite = 235;

/// As the grey stage, but unrounded.
double channelOf(double red, double green, double blue, Channel channel)
{
    constexpr double darkest = 1.0 / 255;
    switch (channel) {
    case Channel::Red:
        return red;
    case Channel::Green:
        return green;
    case Channel::Blue:
        return blue;
    case Channel::Saturation:
        return 1 - std::min({red, green, blue}) / std::max({red, green, blue, darkest});
    case Channel::Gray:
        break;
    }
    return 0.299 * red + 0.587 * green + 0.114 * blue;
}

} // namespace

double lightOf(double level, double gamma)
{
    return gamma == 1 ? level : std::copysign(std::pow(std::abs(level), gamma), level);
}

LightPicture::LightPicture(const Frame& frame, Channel channel, double gamma)
    : m_frame(&frame)
    , m_channel(channel)
    , m_rowStride(rowStrideOf(frame))
    , m_pixelBytes(pixelBytes(frame.format))
{
    setGamma(gamma);
}

void LightPicture::setGamma(double gamma)
{
    m_gamma = gamma;
    for (std::size_t i = 0; i < m_lights.size() && gamma != 1; ++i)
        m_lights[i] = lightOf(static_cast<double>(i) / topLevel, gamma);
}

double LightPicture::level(int x, int y) const
{
    constexpr double step = 1.0 / topLevel;
    const Frame& frame = *m_frame;
    if (frame.deep)
        return deepLevel(static_cast<std::size_t>(y) * frame.size.width + x);
    const std::uint8_t* pixel = frame.pixels.get() + y * m_rowStride + x * m_pixelBytes;
    if (frame.format == PixelFormat::Gray)
        return step * *pixel;
    if (frame.format != PixelFormat::Yuv420)
        return channelOf(step * pixel[2], step * pixel[1], step * pixel[0], m_channel);

    const double gain = frame.yuv.fullRange ? step : 1 / (videoWhite - videoBlack);
    const double luma = gain * (*pixel - (frame.yuv.fullRange ? 0 : videoBlack));
    if (m_channel == Channel::Gray)
        return luma;
    const Size chroma{(frame.size.width + 1) / 2, (frame.size.height + 1) / 2};
    const std::uint8_t* sample =
        frame.pixels.get() + frame.size.area() + static_cast<std::size_t>(y / 2) * chroma.width + x / 2;
    const double u = gain * (sample[0] - 128);
    const double v = gain * (sample[chroma.area()] - 128);
    return channelOf(luma + 1.402 * v, luma - 0.344 * u - 0.714 * v, luma + 1.772 * u, m_channel);
}

double LightPicture::level(Point point) const
{
    return level(static_cast<int>(std::lround(std::clamp(point.x, 0.0, size().width - 1.0))),
                 static_cast<int>(std::lround(std::clamp(point.y, 0.0, size().height - 1.0))));
}

double LightPicture::light(Point point) const
{
    const auto [width, height] = size();
    const Point at{std::clamp(point.x, 0.0, width - 1.0), std::clamp(point.y, 0.0, height - 1.0)};
    const int left = static_cast<int>(at.x);
    const int top = static_cast<int>(at.y);
    const auto along = [&, right = std::min(left + 1, width - 1), share = at.x - left](int row) {
        return (1 - share) * light(left, row) + share * light(right, row);
    };
    const double down = at.y - top;
    return (1 - down) * along(top) + down * along(std::min(top + 1, height - 1));
}

bool LightPicture::isWhite(double level) const
{
    // Noise and compression pull the mean of a saturated area a little below white.
    constexpr double nearlyWhite = 0.98;
    if (m_channel == Channel::Saturation)
        return false;
    if (!m_frame->deep)
        return level >= nearlyWhite;
    // A sensor of 10 or 12 bits may be saved in 16.
    const double white = m_frame->deep->nominal.white;
    const double sample = level * white;
    return sample >= nearlyWhite * (white > 1 ? std::exp2(std::ceil(std::log2(sample))) : 1) && level <= 1;
}

double LightPicture::deepLevel(std::size_t pixel) const
{
    const DeepPicture& deep = *m_frame->deep;
    const float* samples = deep.samples.get() + pixel * deep.channels;
    const double alpha = deep.hasAlpha() && samples[deep.colours()] < 1 ? std::max(samples[deep.colours()], 0.0F) : 1;
    const auto colour = [&](int channel) {
        const double sample = std::isfinite(samples[channel]) ? samples[channel] : deep.applied.black;
        return (alpha * sample + (1 - alpha) * deep.applied.white) / deep.nominal.white;
    };
    return deep.colours() == 1 ? colour(0) : channelOf(colour(0), colour(1), colour(2), m_channel);
}

double LightPicture::light(int x, int y) const
{
    const double value = level(x, y);
    if (m_gamma == 1 || m_frame->deep)
        return lightOf(value, m_gamma);
    const double place = topLevel * std::clamp(value, 0.0, 1.0);
    const auto below = static_cast<std::size_t>(place);
    return m_lights[below] + (place - static_cast<double>(below)) * (m_lights[below + 1] - m_lights[below]);
}

} // namespace houghscope
