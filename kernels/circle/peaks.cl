// Lists the centres worth a look: where the 3 x 3 sum of a band's votes is a local maximum above the band's limit.
#include "kernels/circle/bands.h"
#include "kernels/common/wide.h"
#include "kernels/evidence/fit_list.h"

// Cells this close to the rim are only ever neighbours.
#define BORDER 5

enum { BoxCells = 3 * 3 };

// For WIDTH cells in a row. The bands' fields make a sum of cells three sums in one.
INLINE Uints boxSums(__global const uint* cell, int stride)
{
    Uints sum = 0;
    for (int j = -1; j <= 1; ++j)
        sum += LOAD(cell + j * stride - 1) + LOAD(cell + j * stride) + LOAD(cell + j * stride + 1);
    return sum;
}

// A ring far enough out for a true centre's rays to have thinned.
INLINE Uints ringSums(__global const uint* cell, int stride)
{
    Uints sum = 0;
    for (int i = -3; i <= 3; i += 2) {
        sum += LOAD(cell + i - BORDER * stride) + LOAD(cell + i + BORDER * stride);
        sum += LOAD(cell + i * stride - BORDER) + LOAD(cell + i * stride + BORDER);
    }
    return sum;
}

#define TINY(sums) WIDE(as_int)((sums) & ((1 << SmallShift) - 1))
#define SMALL(sums) WIDE(as_int)((sums) >> SmallShift & ((1 << (LargeShift - SmallShift)) - 1))
#define LARGE(sums) WIDE(as_int)((sums) >> LargeShift)

// Bit i says whether band i of a cell's box beats its limit by what nine cells get by chance around there.
INLINE Ints bandsAbove(Uints box, Uints ring, int index, struct CentreLimits limits)
{
    // A tiny circle's own outward rays give the ring a vote for each of those. Coarse levels have few cells, and can
    // afford to look at more of their peaks.
    return (TINY(box) - GREATER(TINY(ring) - BoxCells, 0) >= limits.tiny ? 1 : 0) |
           (SMALL(box) - (SMALL(ring) * BoxCells >> (4 + index)) >= limits.small ? 2 : 0) |
           (LARGE(box) - (LARGE(ring) * BoxCells >> (4 + index)) >= limits.large ? 4 : 0);
}

// The same for being a local maximum. Of equal neighbours, the first in reading order wins.
INLINE Ints bandsHighest(Uints box, __global const uint* cell, int stride)
{
    Ints bands = 7;
#pragma unroll
    for (int neighbour = 0; neighbour < 9; ++neighbour) {
        const Uints other = boxSums(cell + (neighbour / 3 - 1) * stride + neighbour % 3 - 1, stride);
        const int lead = neighbour < 4;
        bands &= (TINY(box) >= TINY(other) + lead ? 1 : 0) | (SMALL(box) >= SMALL(other) + lead ? 2 : 0) |
                 (LARGE(box) >= LARGE(other) + lead ? 4 : 0);
    }
    return bands;
}

CALLED void listCentres(int2 at, int bands, int index, CircleRange range, int capacity, __global int* seeds)
{
    const int2 radii = levelRadii(range, index);
    for (int band = 0; band < 3; ++band) {
        if (!(bands >> band & 1))
            continue;
        const int first = max(radii.x, band == 0 ? TinyRadius : band == 1 ? SmallRadius : LargeRadius);
        const int last = min(radii.y, band == 0 ? SmallRadius + 1 : band == 1 ? LargeRadius : EndRadius) - 1;
        if (last < first)
            continue;
        const struct ConicSeed seed = {{at.x - VoteMargin, at.y - VoteMargin, 0.5f * (first + last), 0, 0},
                                       index,
                                       range.polarity,
                                       0.5f * (last - first) + 1.0f,
                                       .share = 1};
        APPEND(struct ConicSeed, seeds, capacity, seed);
    }
}

KERNEL findCentres(__global const uint* votes, __constant Level* planes, __global const int* edgeCounts,
                   CircleRange range, struct CentreLimits usual, float leniency, int subtractsBackground, int capacity,
                   __global int* seeds)
{
    const int index = teamLevel(planes);
    const Level plane = planes[index];
    const float share = leniency * seedLeniencyOf(edgeCounts, index);
    const struct CentreLimits limits = {levelRadii(range, index).x >= SmallRadius ? 1 << SmallShift : usual.tiny,
                                        usual.small * share, usual.large * share};
    const Tile whole = voteTile(plane);
    const Tile tile = {max(whole.left, BORDER), max(whole.top, BORDER), min(whole.right, plane.width - BORDER),
                       min(whole.bottom, plane.height - BORDER)};
    FOR_WIDE_TILE (tile, left, y) {
        __global const uint* cell = votes + pixelIndex(plane, left, y);
        const Uints box = boxSums(cell, plane.stride);
        Ints bands = left + WIDE_NUMBERS < tile.right ? bandsAbove(box, 0, 0, limits) : 0;
        if (orOf(bands) && subtractsBackground)
            bands &= bandsAbove(box, ringSums(cell, plane.stride), index, limits);
        if (!orOf(bands))
            continue;
        int peaks[WIDTH];
        STORE(peaks, bands & bandsHighest(box, cell, plane.stride));
        for (uint found = conditionBits(LOAD(peaks) != 0); found; found &= found - 1)
            listCentres((int2)(left + lowestBit(found), y), peaks[lowestBit(found)], index, range, capacity, seeds);
    }
}
