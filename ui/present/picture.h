#pragma once

#include "core/stage_view.h"

#include <QRect>

#include <algorithm>
#include <memory>

namespace houghscope {

/// A rendered stage, in host memory or in an OpenGL texture. A texture is not written again while anyone holds it.
struct Picture {
    Size size;
    std::vector<Rgba> pixels;
    unsigned int texture = 0;
    /// The GLsync that follows the last command to read the texture; set by the view that holds the picture.
    mutable void* fence = nullptr;
};

/// In device pixels: the picture is stretched over `target`, and shows inside `clip`.
struct Placement {
    std::shared_ptr<const Picture> picture;
    QRect target;
    QRect clip;
};

/// Maps screen pixels to texels along one axis. A pixel that straddles two texels mixes them by area, which is smooth
/// at any zoom and keeps texels square. It is all integers, and shaders/picture.frag does the same, so that OpenGL and
/// the plain view agree to the bit.
struct TexelMap {
    struct Tap {
        int texel = 0;
        int next = 0;
        unsigned int weight = 0; ///< Of `next`, out of 256.
    };

    /// Pixel 0 is the first one after the `hidden` ones.
    TexelMap(int texelCount, int pixelCount, int hidden)
        : first(static_cast<int>(std::int64_t{hidden} * texelCount / pixelCount))
        , remainder(static_cast<int>(std::int64_t{hidden} * texelCount % pixelCount))
        , texels(texelCount)
        , pixels(pixelCount)
    {
    }

    Tap at(int pixel) const
    {
        const int start = remainder + pixel * texels;
        const int texel = first + start / pixels;
        const int overhang = std::max(0, start % pixels + texels - pixels);
        return {texel, std::min(texel + 1, texels - 1), static_cast<unsigned int>(overhang * 256 / texels)};
    }

    int first;
    int remainder;
    int texels;
    int pixels;
};

} // namespace houghscope
