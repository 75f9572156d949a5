// Resamples one plane of a picture bilinearly, in integers alone. `grid` holds the source of every RemapSpacing-th
// pixel, row by row and in units of 2^-RemapBits pixels; the pixels between are interpolated.
#define SHORT_RUNS
#include "kernels/common/wide.h"

typedef struct PlaneLayout PlaneLayout;

#define ONE (1 << RemapBits)

typedef struct {
    Ints x;
    Ints y;
} Positions;

// WIDTH pixels lie in one cell, or in two in a plane of chroma, where `shift` is 1.
INLINE Positions sourcesOf(__global const int2* grid, int columns, int x, int y, int shift)
{
    const int down = (y << shift) % RemapSpacing;
    __global const int2* above = grid + (y << shift) / RemapSpacing * columns;
    const int cell = (x << shift) / RemapSpacing;
    const int third = min(cell + 2, columns - 1);
    const int2 left = above[cell] * (RemapSpacing - down) + above[columns + cell] * down;
    const int2 middle = above[cell + 1] * (RemapSpacing - down) + above[columns + cell + 1] * down;
    const int2 right = above[third] * (RemapSpacing - down) + above[columns + third] * down;
    const Ints across = ((x + WIDE_NUMBERS) << shift) - cell * RemapSpacing;
    const Ints first = LESSER(across, RemapSpacing);
    const Ints second = across - first;
    const int scale = 2 * RemapSpacingBits + shift;
    const int2 start = left * RemapSpacing + RemapSpacing * RemapSpacing / 2;
    return (Positions){(start.x + first * (middle.x - left.x) + second * (right.x - middle.x)) >> scale,
                       (start.y + first * (middle.y - left.y) + second * (right.y - middle.y)) >> scale};
}

// Reflects once at each border, and beyond that repeats it.
INLINE Ints folded(Ints position, int side)
{
    const int last = (side - 1) * ONE;
    const Ints forward = GREATER(position, -position);
    return GREATER(LESSER(forward, 2 * last - forward), 0);
}

INLINE Ints blend(Ints a, Ints b, Ints share)
{
    return a * ONE + (b - a) * share;
}

INLINE Ints blendBytes(Ints corners[4], int shift, Ints right, Ints down)
{
    const Ints upper = blend(corners[0] >> shift & 255, corners[1] >> shift & 255, right);
    const Ints lower = blend(corners[2] >> shift & 255, corners[3] >> shift & 255, right);
    return (blend(upper, lower, down) + ONE * ONE / 2) >> 2 * RemapBits;
}

INLINE Ints resample(__global const uchar* from, PlaneLayout source, bool isBgrx, Positions at)
{
    const Ints x = folded(at.x, source.width);
    const Ints y = folded(at.y, source.height);
    const Ints right = x & (ONE - 1);
    const Ints down = y & (ONE - 1);
    const Ints first = source.offset + (y >> RemapBits) * source.yStep + (x >> RemapBits);
    const Ints second = first + (right > 0 ? 1 : 0);
    const Ints third = first + (down > 0 ? source.yStep : 0);
    const Ints fourth = second + third - first;
    if (!isBgrx) {
        Ints bytes[4] = {bytesAt(from, first), bytesAt(from, second), bytesAt(from, third), bytesAt(from, fourth)};
        return blendBytes(bytes, 0, right, down);
    }
    __global const int* pixels = (__global const int*)from;
    Ints colours[4] = {intsAt(pixels, first), intsAt(pixels, second), intsAt(pixels, third), intsAt(pixels, fourth)};
    return blendBytes(colours, 0, right, down) | blendBytes(colours, 8, right, down) << 8 |
           blendBytes(colours, 16, right, down) << 16;
}

// What lies outside the source becomes `outside`, or the source's reflection if that is negative.
KERNEL remap(__global const uchar* restrict from, PlaneLayout source, int isBgrx, int shift, int outside,
             __global const int2* restrict grid, int columns, __global uchar* restrict to, PlaneLayout target)
{
    const Tile tile = teamTile(target.width, target.height);
    FOR_WIDE_TILE (tile, x, y) {
        const Positions at = sourcesOf(grid, columns, x, y, shift);
        Ints values = resample(from, source, isBgrx, at);
        if (outside >= 0) {
            const Ints isInside =
                (at.x > -ONE) & (at.y > -ONE) & (at.x < source.width * ONE) & (at.y < source.height * ONE);
            values = isInside ? values : outside;
        }
        const int index = target.offset + y * target.yStep + x;
        if (x + WIDTH <= target.width) {
            if (isBgrx)
                STORE((__global int*)to + index, values);
            else
                STORE(to + index, WIDE(convert_uchar)(values));
            continue;
        }
        int rest[WIDTH];
        STORE(rest, values);
        for (int i = 0; x + i < target.width; ++i) {
            if (isBgrx)
                ((__global int*)to)[index + i] = rest[i];
            else
                to[index + i] = rest[i];
        }
    }
}
