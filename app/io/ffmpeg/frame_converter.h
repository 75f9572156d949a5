#pragma once

#include "app/io/ffmpeg/ffmpeg.h"
#include "app/io/orientation.h"

#include <tuple>

namespace houghscope {

enum class Scan : std::uint8_t { Progressive, TopFieldFirst, BottomFieldFirst };

/// How a picture is to be shown, as far as its pixels do not say.
struct Presentation {
    Orientation orientation;
    AVRational pixelAspect{0, 1};
    Scan scan = Scan::Progressive;
};

/// Turns FFmpeg's pictures into upright frames of one instant, with square pixels. Grey stays grey, and YUV stays YUV.
class FrameConverter {
public:
    /// `name` is for messages.
    FrameConverter(std::string name, PixelAllocator allocator);

    /// The frame has no source, index or time, and is not yet stretched if it is deep. Throws InputError and
    /// LimitError. The `neighbour` of an interlaced picture, the one before or after it or null, shows what is still.
    Frame convert(const AVFrame& picture, const Presentation& presentation, const AVFrame* neighbour);

private:
    Frame convertPixels(const AVFrame& picture, AVRational pixelAspect);
    Frame convertPlanes(const AVFrame& picture, Size size, PixelFormat format);
    Frame convertDeep(const AVFrame& picture, Size size);
    const AVFrame& scale(const AVFrame& picture, Size size, AVPixelFormat format);

    std::string m_name;
    PixelAllocator m_allocator;
    av::Ptr<SwsContext> m_scaler;
    av::Ptr<AVFrame> m_scaled;
    std::tuple<int, bool, Size, Size> m_scalerKey;
};

} // namespace houghscope
