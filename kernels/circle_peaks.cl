// Lists the centres worth a look: where the 3 x 3 sum of a band's votes is a local maximum above the band's limit.
#include "circle_bands.h"

// Cells this close to the rim are only ever neighbours.
#define BORDER 5
#define TINY_HALO 9

INLINE uint boxSum(__global const uint* cell, int stride)
{
    uint sum = 0;
    for (int j = -1; j <= 1; ++j)
        sum += cell[j * stride - 1] + cell[j * stride] + cell[j * stride + 1];
    return sum;
}

// What nine cells get by chance around here, from a ring far enough out for a true centre's rays to have thinned.
INLINE int3 background(__global const uint* cell, int stride)
{
    uint sum = 0;
    for (int i = -3; i <= 3; i += 2) {
        sum += cell[i - BORDER * stride] + cell[i + BORDER * stride];
        sum += cell[i * stride - BORDER] + cell[i * stride + BORDER];
    }
    // A tiny circle's own outward rays reach the ring too.
    return max(bandVotes(sum) - (int3)(TINY_HALO, 0, 0), (int3)(0)) * (int3)(16, 9, 9) / 16;
}

// Of equal neighbours, the first in reading order wins.
static void listPeaks(__global const uint* cell, int stride, int2 at, int index, CircleRange range,
                      struct CentreLimits limits, int subtractsBackground, int capacity, __global int* seeds)
{
    const int3 votes = bandVotes(boxSum(cell, stride));
    const int3 least = (int3)(limits.tiny, limits.small, limits.large);
    int3 isPeak = votes >= least;
    // Coarse levels have few cells, and can afford to look at more of their peaks.
    if (subtractsBackground && (isPeak.x | isPeak.y | isPeak.z))
        isPeak = votes - (background(cell, stride) >> index) >= least;
    for (int neighbour = 0; neighbour < 9 && (isPeak.x | isPeak.y | isPeak.z); ++neighbour) {
        const int3 other = bandVotes(boxSum(cell + (neighbour / 3 - 1) * stride + neighbour % 3 - 1, stride));
        isPeak &= neighbour < 4 ? votes > other : votes >= other;
    }

    const int2 radii = levelRadii(range, index);
    for (int band = 0; band < 3; ++band) {
        if (!(band == 0 ? isPeak.x : band == 1 ? isPeak.y : isPeak.z))
            continue;
        const int first = max(radii.x, band == 0 ? TinyRadius : band == 1 ? SmallRadius : LargeRadius);
        const int last = min(radii.y, band == 0 ? SmallRadius + 1 : band == 1 ? LargeRadius : EndRadius) - 1;
        if (last < first)
            continue;
        const struct CircleSeed seed = {{at.x - VoteMargin, at.y - VoteMargin, 0.5f * (first + last), 0, 0},
                                        0.5f * (last - first) + 1.0f,
                                        index,
                                        range.polarity};
        APPEND(struct CircleSeed, seeds, capacity, seed);
    }
}

KERNEL findCentres(__global const uint* votes, __constant Level* planes, CircleRange range, struct CentreLimits limits,
                   int subtractsBackground, int capacity, __global int* seeds)
{
    const int index = teamLevel(planes);
    const Level plane = planes[index];
    if (levelRadii(range, index).x >= SmallRadius)
        limits.tiny = 1 << SmallShift;
    const Tile whole = voteTile(plane);
    const Tile tile = {max(whole.left, BORDER), max(whole.top, BORDER), min(whole.right, plane.width - BORDER),
                       min(whole.bottom, plane.height - BORDER)};
#if CPU_SHAPE
    for (int y = tile.top; y < tile.bottom; ++y) {
        for (int left = tile.left; left < tile.right; left += 16) {
            __global const uint* cell = votes + pixelIndex(plane, left, y);
            uint16 sum = 0;
            for (int j = -plane.stride; j <= plane.stride; j += plane.stride)
                sum += vload16(0, cell + j - 1) + vload16(0, cell + j) + vload16(0, cell + j + 1);
            const int16 packed = as_int16(sum);
            const int16 enough = ((packed & ((1 << SmallShift) - 1)) >= limits.tiny) |
                                 ((packed & ((1 << LargeShift) - 1)) >= limits.small << SmallShift) |
                                 (as_int16(sum >> LargeShift) >= limits.large);
            for (uint bits = byteBits(convert_uchar16(enough & (LANE_NUMBERS < tile.right - left))); bits;
                 bits &= bits - 1)
                listPeaks(cell + lowestBit(bits), plane.stride, (int2)(left + lowestBit(bits), y), index, range, limits,
                          subtractsBackground, capacity, seeds);
        }
    }
#else
    FOR_TILE (tile, x, y)
        listPeaks(votes + pixelIndex(plane, x, y), plane.stride, (int2)(x, y), index, range, limits,
                  subtractsBackground, capacity, seeds);
#endif
}
