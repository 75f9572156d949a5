// Reads the pixels of an uploaded frame, whose layouts core/frame.h describes.
#pragma once

#include "kernels/common/team.h"

typedef struct FrameFormat FrameFormat;

// For scalars and vectors alike.
#define CLAMP_BYTE(value) ((value) < 0 ? 0 : (value) > 255 ? 255 : (value))
#define FULL_RANGE_LUMA(luma, format) ((format).fullRange ? (luma) : CLAMP_BYTE((76309 * ((luma) - 16) + 32768) >> 16))
#define PRIMARY(luma, u, v, weights)                                                                                   \
    CLAMP_BYTE((luma) + (((weights).x * ((u) - 128) + (weights).y * ((v) - 128) + 2048) >> 12))

// What U and V add to each primary, times 4096.
typedef struct {
    int2 red;
    int2 green;
    int2 blue;
} ChromaWeights;

INLINE ChromaWeights chromaWeights(FrameFormat format)
{
    const int4 full = format.bt709 ? (int4)(6450, -767, -1917, 7601) : (int4)(5743, -1410, -2925, 7258);
    const int4 weights = format.fullRange ? full : full * 255 / 224;
    return (ChromaWeights){(int2)(0, weights.x), weights.yz, (int2)(weights.w, 0)};
}

// Plane 0 is U and plane 1 is V.
INLINE struct PlaneLayout chromaPlane(FrameFormat format, int plane)
{
    const int width = (format.width + 1) / 2;
    const int height = (format.height + 1) / 2;
    return (struct PlaneLayout){width, height, format.width * format.height + plane * width * height, 1, width};
}
