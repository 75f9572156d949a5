#include "core/picture_view.h"

#include "core/levels.h"

#include <algorithm>
#include <cstring>
#include <limits>

namespace houghscope {
namespace {

/// A view's samples, which need not be aligned.
template <typename Sample>
struct Samples {
    explicit Samples(const PictureView& picture)
        : view(picture)
        , channelStride(picture.channelStride.value_or(sizeof(Sample)))
        , pixelStride(picture.pixelStride.value_or(picture.channels * channelStride))
        , rowStride(picture.rowStride.value_or(picture.size.width * pixelStride))
    {
    }

    Sample at(int x, int y, int channel) const
    {
        Sample sample{};
        std::memcpy(&sample,
                    static_cast<const std::uint8_t*>(view.data) + y * rowStride + x * pixelStride +
                        channel * channelStride,
                    sizeof sample);
        return sample;
    }

    /// Screen captures leave the fourth channel at 0, and nobody means a picture that is wholly invisible.
    bool isTransparent(Sample opaque) const
    {
        if (view.channels < 4)
            return false;
        const Sample first = at(0, 0, 3);
        bool result = first != 0 && first != opaque;
        for (int y = 0; y < view.size.height && !result; ++y) {
            for (int x = 0; x < view.size.width; ++x)
                result |= at(x, y, 3) != first;
        }
        return result;
    }

    const PictureView& view;
    std::ptrdiff_t channelStride;
    std::ptrdiff_t pixelStride;
    std::ptrdiff_t rowStride;
};

Frame byteFrame(const PictureView& view)
{
    const Samples<std::uint8_t> samples(view);
    const bool isTransparent = samples.isTransparent(255);
    Frame frame;
    frame.size = view.size;
    frame.format = view.channels == 1 ? PixelFormat::Gray : PixelFormat::Bgr;
    if (!isTransparent && (view.channels == 1 || samples.channelStride == 1) && samples.pixelStride == view.channels &&
        samples.rowStride >= view.size.width * samples.pixelStride) {
        if (view.channels == 4)
            frame.format = PixelFormat::Bgrx;
        frame.rowStride = samples.rowStride;
        frame.pixels = {std::make_shared<std::shared_ptr<const void>>(view.owner),
                        static_cast<const std::uint8_t*>(view.data)};
        return frame;
    }

    const auto pixels = allocatePixels(byteCount(frame.size, frame.format));
    std::uint8_t* target = pixels.get();
    const int colours = view.channels == 1 ? 1 : 3;
    for (int y = 0; y < view.size.height; ++y) {
        for (int x = 0; x < view.size.width; ++x) {
            for (int channel = 0; channel < colours; ++channel) {
                const std::uint8_t level = samples.at(x, y, channel);
                *target++ = isTransparent ? overWhite(level, samples.at(x, y, 3)) : level;
            }
        }
    }
    frame.pixels = pixels;
    return frame;
}

template <typename Sample>
Frame deepFrame(const PictureView& view)
{
    using Limits = std::numeric_limits<Sample>;
    constexpr Sample top = Limits::is_integer ? Limits::max() : 1;
    const Samples<Sample> samples(view);
    DeepPicture picture;
    picture.size = view.size;
    picture.channels = view.channels == 4 && !samples.isTransparent(top) ? 3 : view.channels;
    picture.nominal = {Limits::is_integer ? static_cast<float>(Limits::min()) : 0, static_cast<float>(top)};
    float* target = picture.allocate();
    float maxAlpha = 0;
    for (int y = 0; y < view.size.height; ++y) {
        for (int x = 0; x < view.size.width; ++x) {
            for (int channel = picture.colours() - 1; channel >= 0; --channel)
                *target++ = static_cast<float>(samples.at(x, y, channel));
            if (picture.hasAlpha()) {
                *target = static_cast<float>(samples.at(x, y, 3)) / picture.nominal.white;
                maxAlpha = std::max(maxAlpha, *target++);
            }
        }
    }
    // A microscope's fourth channel would make the picture all but invisible, or more than opaque.
    constexpr float faintAlpha = 0.25F;
    if (picture.hasAlpha() && (maxAlpha < faintAlpha || maxAlpha > 1))
        picture = withAlphaAsChannel(picture);
    picture.automatic = autoLevels(usedRange(picture), picture.nominal);
    return stretched({}, picture, picture.automatic);
}

} // namespace

Frame frameFromView(const PictureView& view)
{
    checkFrameSize(view.size);
    if (view.data == nullptr)
        throw Error("the picture has no pixels");
    if (view.channels != 1 && view.channels != 3 && view.channels != 4)
        throw Error("a picture has 1, 3 or 4 channels, not " + std::to_string(view.channels));
    switch (view.type) {
    case SampleType::Int8:
        return deepFrame<std::int8_t>(view);
    case SampleType::Uint16:
        return deepFrame<std::uint16_t>(view);
    case SampleType::Int16:
        return deepFrame<std::int16_t>(view);
    case SampleType::Int32:
        return deepFrame<std::int32_t>(view);
    case SampleType::Float32:
        return deepFrame<float>(view);
    case SampleType::Float64:
        return deepFrame<double>(view);
    case SampleType::Uint8:
        break;
    }
    return byteFrame(view);
}

} // namespace houghscope
