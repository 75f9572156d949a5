// The Sobel filter with replicated borders, and Canny's arithmetic on it, as OpenCV has them.
#pragma once

#include "kernels/common/team.h"

// By aperture / 2 - 1, then by distance from the middle.
__constant int smoothTaps[3][4] = {{2, 1, 0, 0}, {6, 4, 1, 0}, {20, 15, 6, 1}};
__constant int slopeTaps[3][4] = {{0, 1, 0, 0}, {0, 2, 1, 0}, {0, 5, 4, 1}};

// Aperture 7 is divided by 16, with ties to even, to keep squares within 32 bits. For scalars and vectors alike.
#define SIXTEENTH(value) (((value) + 7 + ((value) >> 4 & 1)) >> 4)
#define ABSOLUTE(value) ((value) < 0 ? -(value) : (value))
#define MAGNITUDE(dx, dy, l2) ((l2) ? (dx) * (dx) + (dy) * (dy) : ABSOLUTE(dx) + ABSOLUTE(dy))
// The sectors' limits are tan(22.5) and tan(67.5) in 15 bits.
#define IS_HORIZONTAL(dx, dy) (ABSOLUTE(dy) << 15 < 13573 * ABSOLUTE(dx))
#define IS_VERTICAL(dx, dy) (ABSOLUTE(dy) << 15 > 79109 * ABSOLUTE(dx))

INLINE int2 sobelAt(__global const uchar* blurred, Level level, int x, int y, int aperture)
{
    if (aperture == 3) {
        __global const uchar* row = blurred + pixelIndex(level, x, y);
        __global const uchar* above = y > 0 ? row - level.stride : row;
        __global const uchar* below = y + 1 < level.height ? row + level.stride : row;
        const int left = x > 0 ? -1 : 0;
        const int right = x + 1 < level.width ? 1 : 0;
        const int falling = below[right] - above[left];
        const int rising = above[right] - below[left];
        return (int2)(falling + rising + 2 * (row[right] - row[left]), falling - rising + 2 * (below[0] - above[0]));
    }
    const int radius = aperture / 2;
    int2 sum = 0;
    // Unrolling what is seldom run would only make the first start slower.
#pragma unroll 1
    for (int j = -radius; j <= radius; ++j) {
        __global const uchar* row = blurred + pixelIndex(level, 0, clamp(y + j, 0, level.height - 1));
        int smooth = row[x] * smoothTaps[radius - 1][0];
        int slope = 0;
#pragma unroll 1
        for (int i = 1; i <= radius; ++i) {
            const int left = row[max(x - i, 0)];
            const int right = row[min(x + i, level.width - 1)];
            smooth += (right + left) * smoothTaps[radius - 1][i];
            slope += (right - left) * slopeTaps[radius - 1][i];
        }
        sum +=
            (int2)(slope * smoothTaps[radius - 1][abs(j)], (j < 0 ? -smooth : smooth) * slopeTaps[radius - 1][abs(j)]);
    }
    return aperture == 7 ? SIXTEENTH(sum) : sum;
}

// Where a plane of chroma has the larger gradient, (dx, dy) becomes that. It still points to the brighter side, unless
// the grey has less than an eighth of it. `square` is what it must beat. For scalars and vectors alike.
#define PREFER_CHROMA(Type, dx, dy, square, grayX, grayY, chromaX, chromaY)                                            \
    do {                                                                                                               \
        const Type own = (chromaX) * (chromaX) + (chromaY) * (chromaY);                                                \
        const Type isOpposed = (grayX) * (chromaX) + (grayY) * (chromaY) < -(own >> 3);                                \
        dx = own > square ? (isOpposed ? -(chromaX) : (chromaX)) : dx;                                                 \
        dy = own > square ? (isOpposed ? -(chromaY) : (chromaY)) : dy;                                                 \
        square = own > square ? own : square;                                                                          \
    } while (0)

// The gradient of the plane where it is strongest.
INLINE int2 colourSobelAt(__global const uchar* blurred, struct Chroma chroma, Level level, int x, int y, int aperture)
{
    int2 gray = 0;
    int2 best = 0;
    int square = 0;
#pragma unroll 1
    for (int plane = 0; plane < (chroma.offset ? 3 : 1); ++plane) {
        const int2 next = sobelAt(blurred + plane * chroma.offset, level, x, y, aperture);
        gray = plane ? gray : next;
        PREFER_CHROMA(int, best.x, best.y, square, gray.x, gray.y, next.x, next.y);
        square = max(square, chroma.minSquare);
    }
    return best;
}

INLINE float lengthOf(int2 gradient)
{
    return sqrt((float)(gradient.x * gradient.x + gradient.y * gradient.y));
}

// In the units of the Canny thresholds.
INLINE float strengthOf(int2 gradient, int aperture, int l2)
{
    return (l2 ? lengthOf(gradient) : (float)MAGNITUDE(gradient.x, gradient.y, 0)) * (aperture == 7 ? 16.0f : 1.0f);
}

// Where the local limits of a pixel's cell are, in a buffer with an entry for every ThresholdCell elements.
INLINE int thresholdCell(Level level, int x, int y)
{
    return pixelIndex(level, 0, y & -ThresholdCell) / ThresholdCell + x / ThresholdCell;
}

// The step to the neighbour that thinning compares with second; the first lies opposite.
INLINE int2 thinningStep(int2 gradient)
{
    if (IS_HORIZONTAL(gradient.x, gradient.y))
        return (int2)(1, 0);
    return IS_VERTICAL(gradient.x, gradient.y) ? (int2)(0, 1) : (int2)((gradient.x ^ gradient.y) < 0 ? -1 : 1, 1);
}

// Along an axis, the first of two equal pixels survives. Along a diagonal, neither does.
INLINE bool survivesThinning(int magnitude, int first, int second, int2 step)
{
    return magnitude > first && magnitude + (step.x == 0 || step.y == 0) > second;
}
