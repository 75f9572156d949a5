#pragma once

#include "core/frame.h"
#include "core/params.h"

namespace houghscope {

/// The sample values that become 0 and 255.
struct Levels {
    float black = 0;
    float white = 1;

    bool operator==(const Levels&) const = default;
};

/// A picture of more than 8 bits, in the values that its file holds. Copies share the samples.
struct DeepPicture {
    Size size;
    int channels = 1;                     ///< Grey; grey, alpha; red, green, blue; or those and alpha, from 0 to 1.
    std::shared_ptr<const float> samples; ///< Pixel by pixel. What is not a finite number becomes black.
    Levels nominal;                       ///< The range of the file's sample type; 0 to 1 for floating point.
    Levels automatic;
    Levels applied; ///< Those that made the frame's pixels.

    int colours() const { return channels < 3 ? 1 : 3; }
    bool hasAlpha() const { return channels % 2 == 0; }
    std::size_t sampleCount() const { return size.area() * static_cast<std::size_t>(channels); }

    /// Gives the picture new samples, uninitialised, and returns them for filling in.
    float* allocate();
};

inline std::uint8_t overWhite(int level, int alpha)
{
    return static_cast<std::uint8_t>(255 - ((255 - level) * alpha + 127) / 255);
}

/// A frame that has no pixels until it is stretched.
Frame unstretchedFrame(DeepPicture picture);

/// For a channel that was taken for alpha: adds it to the colours, as the grey layer of a composite.
DeepPicture withAlphaAsChannel(const DeepPicture& picture);

/// The darkest and brightest samples, leaving out specks far beyond the rest, such as hot pixels and stars, and
/// a border of one value that stands for no data.
Levels usedRange(const DeepPicture& picture);

/// Whether samples that use so little of these levels would be left with too few greys to measure.
bool isDrowned(Levels used, Levels levels);

/// The nominal range if `used` fills half of it, as an ordinary photo does, and otherwise `used`.
Levels autoLevels(Levels used, Levels nominal);

/// The frame with 8-bit pixels made from `picture` between these levels. Transparency is laid over white.
Frame stretched(Frame frame, DeepPicture picture, Levels levels, const PixelAllocator& allocator = allocatePixels);

/// Stretches a deep frame again where the parameters ask for other levels, or for a colour that these would drown.
/// `last` is reused if it is that already.
Frame withLevels(const Frame& frame, const Params& params, const Frame& last);

/// The levels that made the frame's pixels; for one of 8 bits, `params` as they are.
LevelParams resolvedLevels(const Frame& frame, const LevelParams& params);

} // namespace houghscope
